// Lets periods be chosen on the picture of the texts. It only fills in the fields, which do the same by keyboard.
// The page's content is replaced as it changes, so all listeners are the window's.
const ways = ["split", "every", "periods"];
const fieldOf = (way) => document.getElementById(way);
const listIn = (way) => fieldOf(way).value.split(",").map((part) => part.trim()).filter(Boolean);

// keepOnly empties the other ways of dividing time.
function keepOnly(way) {
  for (const other of ways) if (other !== way) fieldOf(other).value = "";
}

function choose(way, list) {
  fieldOf(way).value = list.join(",");
  keepOnly(way);
  fieldOf(way).form.requestSubmit();
}

// monthOf numbers the first month of a year or month, as in 1900, -44 or 2020-03.
function monthOf(moment) {
  const [, year, month] = moment.match(/^(-?\d+)(?:-(\d\d))?/) ?? [];
  return 12 * year + Number(month ?? 1);
}

const bars = () => [...document.querySelectorAll("#years > div")];

// barAt returns the index of the bar that is nearest to the pointer.
function barAt(event) {
  const box = document.getElementById("years").getBoundingClientRect();
  const count = bars().length;
  return Math.max(0, Math.min(count - 1, Math.floor((count * (event.clientX - box.left)) / box.width)));
}

// toggleCut divides before a bar, or takes back a division there. A bar can be narrower than a hand is steady, so one within a few pixels counts.
function toggleCut(at) {
  const all = bars();
  const reach = Math.floor(6 / all[at].getBoundingClientRect().width);
  const near = all.slice(Math.max(0, at - reach), at + reach + 1).map((bar) => bar.dataset.first);
  const cuts = listIn("split");
  const others = cuts.filter((cut) => !near.includes(cut));
  const chosen = others.length < cuts.length ? others : [...cuts, all[at].dataset.first];
  choose("split", chosen.sort((a, b) => monthOf(a) - monthOf(b)));
}

// addRange makes a period of some bars, in the place of those that it overlaps.
function addRange(from, to) {
  const first = bars()[from].dataset.first;
  const last = bars()[to].dataset.last;
  const isApart = (range) => monthOf(range.split("..").at(-1)) < monthOf(first) || monthOf(range) > monthOf(last);
  const chosen = [...listIn("periods").filter(isApart), `${first}..${last}`];
  choose("periods", chosen.sort((a, b) => monthOf(a) - monthOf(b)));
}

let pressed; // where the pointer went down on the picture

function dragged(event) {
  const isDrag = Math.abs(event.clientX - pressed.x) > 5 && barAt(event) !== pressed.bar;
  return isDrag ? [pressed.bar, barAt(event)].sort((a, b) => a - b) : null;
}

function markBars(range) {
  bars().forEach((bar, i) => bar.classList.toggle("chosen", range !== null && i >= range[0] && i <= range[1]));
}

addEventListener("pointerdown", (event) => {
  if (event.button === 0 && event.target.closest?.("#years")) pressed = { x: event.clientX, bar: barAt(event) };
});
addEventListener("pointermove", (event) => pressed && markBars(dragged(event)));
addEventListener("pointercancel", () => {
  pressed = null;
  markBars(null);
});
addEventListener("pointerup", (event) => {
  if (!pressed) return;
  const range = dragged(event);
  if (range) addRange(...range);
  else toggleCut(pressed.bar);
  pressed = null;
});

addEventListener("input", (event) => ways.includes(event.target.id) && keepOnly(event.target.id));

// The run is that of the fields as they are now, even if the page has not caught up with them.
addEventListener("submit", (event) => {
  if (event.target.id !== "train") return;
  for (const field of document.getElementById("division").elements) {
    const twin = event.target.querySelector(`input[name="${field.name}"]`);
    if (twin) twin.value = field.type === "checkbox" && !field.checked ? "" : field.value;
  }
});
