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

let request, typing, swapping, pressed;
let shown = location.search;
let applying = Promise.resolve();

const focusable = (main) => [...main.querySelectorAll("a[href], button, input:not([type=hidden]), select, summary, [tabindex]")];

// edited returns the fields of the live forms that hold something else than the page was made for.
const edited = () =>
  [...document.querySelectorAll("form[data-live] :is(input:not([type=hidden]), select)")].filter((field) => {
    if (field.type === "checkbox") return field.checked !== field.defaultChecked;
    if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
    return field.value !== field.defaultValue;
  });

// swap puts in the new page's content, and keeps the focus and what is being typed.
function swap(main, fresh) {
  const focused = document.activeElement;
  const place = focusable(main).indexOf(focused);
  swapping = true;
  main.replaceWith(fresh);
  enliven();
  let twin = document.getElementById(focused.id) ?? focusable(fresh)[place];
  if (twin?.id && ["search", "text", "number"].includes(focused.type)) {
    const typed = focused.value;
    focused.defaultValue = twin.defaultValue;
    if (focused.value !== typed) focused.value = typed;
    twin.replaceWith(focused);
    twin = focused;
  }
  twin?.focus({ preventScroll: true });
  swapping = false;
}

// addressOf returns the address that a form asks for, with the edits in any other form, the study and the state of the 3D view.
function addressOf(form) {
  const values = new URLSearchParams(new FormData(form));
  for (const field of edited().filter((other) => other.form !== form)) {
    values.delete(field.name);
    for (const value of new FormData(field.form).getAll(field.name)) values.append(field.name, value);
  }
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (["study", "yaw", "pitch", "zoom", "panx", "pany"].includes(name)) values.set(name, value);
  }
  const url = new URL(location.pathname, location.href);
  url.search = new URLSearchParams([...values].filter(([, value]) => value !== ""));
  return url;
}

// load shows the page at an address, and resolves to whether it did.
async function load(url) {
  request?.abort();
  const { signal } = (request = new AbortController());
  const main = document.querySelector("main");
  main.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error("the page itself says what is wrong");
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    await pressed; // a click whose target vanishes half-way would be lost
    signal.throwIfAborted();
    swap(main, page.querySelector("main"));
    if (url.search !== location.search) history.pushState(null, "", url);
    shown = url.search;
    return true;
  } catch (error) {
    if (error.name !== "AbortError") location.assign(url);
    return false;
  }
}

function apply(form) {
  clearTimeout(typing);
  if (form?.isConnected) applying = form.reportValidity() ? load(addressOf(form)) : Promise.resolve(false);
}

addEventListener("pointerdown", (event) => {
  if (event.target.closest?.("select")) return; // whose menu swallows the release
  pressed = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel", "contextmenu"]) addEventListener(end, () => setTimeout(resolve), { once: true, capture: true });
  });
}, true);

// What tells a link from the others on its page, whatever the state that its address carries.
function purposeOf(link) {
  const url = new URL(link.getAttribute("href"), location.href);
  return [url.pathname, url.searchParams.get("csv"), url.searchParams.get("word"), link.textContent].join();
}

// A link carries the state of the page that it was made for. So an edit is applied first, and then the same link of the new page is followed.
addEventListener("click", async (event) => {
  const link = event.target.closest?.("main a[href]");
  const busy = document.querySelector("main[aria-busy]");
  if (!link || !event.isTrusted || (!busy && edited().length === 0)) return;
  event.preventDefault();
  const purpose = purposeOf(link);
  if (edited().length > 0) apply(edited()[0].form);
  if (!(await applying)) return;
  const twin = [...document.querySelectorAll("main a[href]")].find((other) => purposeOf(other) === purpose);
  if (twin || !link.closest(".save")) location.assign((twin ?? link).getAttribute("href"));
});

const liveForm = (event) => event.target.closest?.("form[data-live]");
addEventListener("change", (event) => !swapping && liveForm(event) && event.target.type !== "search" && apply(liveForm(event)));
addEventListener("input", (event) => {
  if (event.target.type !== "search" || !liveForm(event)) return;
  clearTimeout(typing);
  typing = setTimeout(() => apply(event.target.form), 300);
});
addEventListener("submit", (event) => {
  if (event.target.method === "post") request?.abort(); // a page that came meanwhile would keep the reader from the answer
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
