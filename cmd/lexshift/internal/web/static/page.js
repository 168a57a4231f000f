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

let request, typing;

// apply swaps in the page that the form asks for, and keeps the focus and what is being typed.
async function apply(form) {
  clearTimeout(typing);
  const url = new URL(location.pathname, location.href);
  url.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value !== ""));
  if (url.href === location.href || !form.reportValidity()) return;
  request?.abort();
  request = new AbortController();
  const main = document.querySelector("main");
  main.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, { signal: request.signal });
    if (!response.ok) throw new Error("the page itself says what is wrong");
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const focused = document.activeElement;
    main.replaceWith(page.querySelector("main"));
    const twin = focused.id && document.getElementById(focused.id);
    if (twin && focused.type === "search") {
      twin.replaceWith(focused);
      focused.focus({ preventScroll: true });
    } else if (twin) {
      twin.focus({ preventScroll: true });
    }
    history.pushState(null, "", url);
    enliven();
  } catch (error) {
    if (error.name !== "AbortError") location.assign(url);
  }
}

const liveForm = (event) => event.target.closest?.("form[data-live]");
addEventListener("change", (event) => liveForm(event) && event.target.type !== "search" && apply(liveForm(event)));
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
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.id === "q") event.target.form.requestSubmit();
});

addEventListener("popstate", () => location.hash || location.reload());
