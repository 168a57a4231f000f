// Draws the t-SNE view anew as the reader turns it. The projection is that of figure.View, so a saved figure matches.

function add(parent, name, attributes = {}) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  set(node, attributes);
  return parent.appendChild(node);
}

function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
}

const html = (name, properties) => Object.assign(document.createElement(name), properties);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function projector({ Yaw, Pitch, Zoom, PanX, PanY }, radius) {
  const [yaw, pitch] = [(Yaw * Math.PI) / 180, (Pitch * Math.PI) / 180];
  return ([x, y, z]) => {
    const depth = z * Math.cos(yaw) - x * Math.sin(yaw);
    return [radius * (PanX + Zoom * (x * Math.cos(yaw) + z * Math.sin(yaw))), -radius * (PanY + Zoom * (y * Math.cos(pitch) - depth * Math.sin(pitch)))];
  };
}

function greatCircle(axis) {
  return Array.from({ length: 73 }, (_, step) => {
    const point = [0, 0, 0];
    [point[(axis + 1) % 3], point[(axis + 2) % 3]] = [Math.sin((step * Math.PI) / 36), Math.cos((step * Math.PI) / 36)];
    return point;
  });
}

// build makes a link for each word, and returns a function that places everything for a view.
function build(svg, scene) {
  const circles = [0, 1, 2].map((axis) => ({ points: greatCircle(axis), path: add(svg, "path") }));
  const layer = add(svg, "g", { class: "spots" });
  const words = [];
  for (const place of scene.All) {
    if (!place.Follows) words.push({ link: add(layer, "a", { href: place.Link }), name: place.Word, places: [] });
    const { link, places } = words.at(-1);
    const line = place.Follows && add(link, "line");
    places.push({ at: place.At, line, dot: add(link, "circle", { r: 4, fill: scene.Colours[place.Period], role: "img", "aria-label": place.Tip }) });
  }
  // The labels lie above all dots, so that a click on one opens its own word. The keyboard reaches that by the dots' link.
  const labels = add(svg, "g", { "aria-hidden": true });
  for (const word of words) {
    set(word.link, { "aria-label": word.name });
    word.label = Object.assign(add(add(labels, "a", { href: word.link.getAttribute("href"), tabindex: -1 }), "text"), { textContent: word.name });
    for (const [event, shown] of Object.entries({ pointerenter: true, focus: true, pointerleave: false, blur: false })) {
      word.link.addEventListener(event, () => word.label.classList.toggle("chosen", shown));
    }
    word.width = word.label.getComputedTextLength();
  }
  return (view) => {
    const width = svg.parentNode.clientWidth;
    const height = Math.min(width, Math.max(400, 0.75 * innerHeight));
    set(svg, { viewBox: `${-width / 2} ${-height / 2} ${width} ${height}` });
    const project = projector(view, height / 2.08);
    for (const { points, path } of circles) set(path, { d: `M${points.map(project).join("L")}` });
    const taken = [];
    for (const word of words) {
      let [x, y] = [0, 0];
      for (const { at, line, dot } of word.places) {
        const [cx, cy] = project(at);
        if (line) set(line, { x1: x, y1: y, x2: cx, y2: cy });
        set(dot, { cx, cy });
        [x, y] = [cx, cy];
      }
      const free = (left) => left > -width / 2 && left + word.width < width / 2 && !taken.some((box) => Math.abs(box.y - y) < 16 && left < box.right && box.left < left + word.width);
      const left = [x + 6, x - 6 - word.width].find(free);
      set(word.label, { x: left ?? x + 6, y: y + 4, visibility: left === undefined ? "hidden" : "visible", "pointer-events": left === undefined ? "none" : "bounding-box" });
      if (left !== undefined) taken.push({ left, right: left + word.width, y });
    }
  };
}

// withView returns an address with the view in it: the page's own, or that of a link that saves the figure.
function withView(address, view) {
  const url = new URL(address);
  for (const [name, value] of Object.entries(view)) url.searchParams.set(name.toLowerCase(), +value.toFixed(2));
  return url;
}

export function makeTurnable(holder) {
  const scene = JSON.parse(holder.dataset.scene);
  const view = scene.View;
  const frame = holder.querySelector(".scroll");
  frame.replaceChildren();
  const svg = add(frame, "svg", { class: "turnable", tabindex: 0, role: "group", "aria-label": "Words' paths. The arrow keys turn them, with Shift move them, and + and - zoom." });
  const draw = build(svg, scene);
  let pause;
  function pan(right, down) {
    const radius = svg.viewBox.baseVal.height / 2.08;
    Object.assign(view, { PanX: clamp(view.PanX + right / radius, -10, 10), PanY: clamp(view.PanY - down / radius, -10, 10) });
    move(0, 0);
  }
  function move(yaw, pitch, zoom = 1) {
    Object.assign(view, { Yaw: (view.Yaw + yaw) % 360, Pitch: clamp(view.Pitch + pitch, -90, 90), Zoom: clamp(view.Zoom * zoom, 0.5, 10) });
    draw(view);
    for (const link of holder.querySelectorAll(".save a")) link.href = withView(link.href, view);
    clearTimeout(pause); // browsers limit how often the address may change
    pause = setTimeout(() => holder.isConnected && history.replaceState(null, "", withView(location.href, view)), 120);
  }
  draw(view);
  new ResizeObserver(() => holder.isConnected && requestAnimationFrame(() => draw(view))).observe(frame);

  const legend = html("div", { className: "legend" });
  scene.Periods.forEach((period, i) => legend.appendChild(html("span")).append(html("i", { style: `background: ${scene.Colours[i]}` }), period));
  legend.appendChild(html("div")).append(
    html("button", { textContent: "−", ariaLabel: "Zoom out", onclick: () => move(0, 0, 0.8) }),
    html("button", { textContent: "+", ariaLabel: "Zoom in", onclick: () => move(0, 0, 1.25) }),
  );
  frame.before(legend);

  const keys = { ArrowLeft: [-10, 0], ArrowRight: [10, 0], ArrowUp: [0, -10], ArrowDown: [0, 10], "+": [0, 0, 1.25], "=": [0, 0, 1.25], "-": [0, 0, 0.8] };
  svg.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.shiftKey && event.key.startsWith("Arrow")) pan(3 * keys[event.key][0], 3 * keys[event.key][1]);
    else move(...keys[event.key]);
  });
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // which a pinch on a touchpad sets too
    event.preventDefault();
    move(0, 0, Math.exp(-clamp(event.deltaY, -30, 30) / 100));
  }, { passive: false });

  const pointers = new Map();
  let travelled = 0;
  svg.addEventListener("pointerdown", (event) => {
    pointers.set(event.pointerId, event);
    travelled = 0;
  });
  svg.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    const gap = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    pointers.set(event.pointerId, event);
    // Once captured, the pointer no longer clicks the word on which the drag began.
    if ((travelled += gap(event, last)) > 4) svg.setPointerCapture(event.pointerId);
    const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (other) move(0, 0, gap(event, other) / gap(last, other) || 1);
    if (other || event.shiftKey) pan(right / pointers.size, down / pointers.size);
    else move(right / 2, down / 2);
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) svg.addEventListener(end, (event) => pointers.delete(event.pointerId));
  svg.addEventListener("dragstart", (event) => event.preventDefault());
}
