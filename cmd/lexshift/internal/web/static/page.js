// Every page works without this file. It adds tips, applies a form as it changes, and makes the 3D view turn.
import { makeTurnable } from "./space.js";

const tip = Object.assign(document.createElement("div"), { className: "tip", hidden: true });
document.body.append(tip);

function showTip(event) {
  const spot = event.target.closest?.(".spots [aria-label]");
  tip.hidden = !spot;
  if (!spot) return;
  const box = spot.getBoundingClientRect();
  tip.textContent = spot.getAttribute("aria-label");
  tip.style.left = "0";
  tip.style.left = `${Math.max(4, Math.min(box.left, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.max(4, box.top - tip.offsetHeight - 6)}px`;
}
addEventListener("pointerover", showTip);
addEventListener("focusin", showTip);
addEventListener("scroll", () => (tip.hidden = true), true);

function enliven() {
  document.querySelectorAll("[data-scene]").forEach(makeTurnable);
}
enliven();

let request, typing, swapping;
let shown = location.search;

const focusable = (main) => [...main.querySelectorAll("a[href], button, input:not([type=hidden]), select, summary, [tabindex]")];

// swap puts in the new page's content, and keeps the focus and what is being typed.
function swap(main, fresh) {
  const focused = document.activeElement;
  const place = focusable(main).indexOf(focused);
  main.replaceWith(fresh);
  enliven();
  let twin = document.getElementById(focused.id) ?? focusable(fresh)[place];
  if (twin?.id && ["search", "text", "number"].includes(focused.type)) {
    twin.replaceWith(focused);
    twin = focused;
  }
  twin?.focus({ preventScroll: true });
}

async function apply(form) {
  clearTimeout(typing);
  if (!form?.isConnected || !form.reportValidity()) return;
  const url = new URL(location.pathname, location.href);
  url.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value !== ""));
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (["yaw", "pitch", "zoom"].includes(name)) url.searchParams.set(name, value);
  }
  request?.abort();
  request = new AbortController();
  const main = document.querySelector("main");
  main.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, { signal: request.signal });
    if (!response.ok) throw new Error("the page itself says what is wrong");
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    swapping = true;
    swap(main, page.querySelector("main"));
    swapping = false;
    if (url.search !== location.search) history.pushState(null, "", url);
    shown = url.search;
  } catch (error) {
    if (error.name !== "AbortError") location.assign(url);
  }
}

const liveForm = (event) => event.target.closest?.("form[data-live]");
addEventListener("change", (event) => !swapping && liveForm(event) && event.target.type !== "search" && apply(liveForm(event)));
addEventListener("input", (event) => {
  if (event.target.type !== "search" || !liveForm(event)) return;
  clearTimeout(typing);
  typing = setTimeout(() => apply(event.target.form), 300);
});
addEventListener("submit", (event) => {
  if (!liveForm(event)) return;
  event.preventDefault();
  apply(event.target);
});
addEventListener("keydown", (event) => {
  // A form with several fields and no button does not submit by itself.
  if (event.key === "Enter" && event.target.matches("form[data-live] input")) apply(event.target.form);
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.id === "q") event.target.form.requestSubmit();
});

addEventListener("popstate", () => location.search === shown || location.reload());
