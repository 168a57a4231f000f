// The entry's page works without this file. It remembers the annotator's name, and labels uses by keys without reloading.
// A label waits in a queue with the id of its use. The server gets them one by one, and only its answer makes one count as saved.

const $ = (selector, within = document) => within.querySelector(selector);
const list = $("#uses");
const isBlind = list?.hasAttribute("data-blind");

// The answer to a refused form is this page at the form's address, from which it cannot be loaded again.
if ($("#refused")) history.replaceState(null, "", `/entry${location.search}`);

// The name that was given in this browser goes before one in a link, which may be a colleague's.
const nameKey = "lexshift-annotator";
const address = new URL(location.href);
const remembered = localStorage.getItem(nameKey);
const isRenaming = remembered && remembered !== address.searchParams.get("annotator");
if (isRenaming) {
  address.searchParams.set("annotator", remembered);
  location.replace(address);
}
$("#annotator-form").addEventListener("submit", (event) => localStorage.setItem(nameKey, event.target.elements.annotator.value.trim()));

// Each step of the queue is a label or an undo of one, and has the use's item and the sense that it is to have after that.
const queue = [];
// given has the labels of this visit that have not been undone, the latest last.
const given = [];
let sending = null; // the step that the server has, or may have got
let isWorking = false;
let isLeaving = false;
let whenSaved = null; // what the reader asked for while labels were waiting

const items = () => [...list.children];
const waitingFor = (item) => queue.findLast((step) => step.item === item);
const ownSense = (item) => waitingFor(item)?.sense ?? item.dataset.own;
const isDone = (item) => (waitingFor(item) ? ownSense(item) !== "" : item.hasAttribute("data-judged"));
const firstOpen = () => items().find((item) => !isDone(item));
const senseButtons = (item) => [...item.querySelectorAll("button[name=sense]")];
const say = (text) => ($("#status").textContent = text);
const labels = (count) => (count === 1 ? "1 label" : `${count} labels`);

// paint shows each use as it will be once the queue is through, and marks those that are not saved yet.
function paint() {
  const top = firstOpen();
  for (const item of items()) {
    const isWaiting = !!waitingFor(item);
    item.toggleAttribute("data-unsaved", isWaiting);
    for (const button of senseButtons(item)) {
      if (button.value === "") button.hidden = ownSense(item) === "";
      else button.setAttribute("aria-pressed", button.value === ownSense(item));
    }
    if (isBlind) item.hidden = item !== top;
    else if (isWaiting) $(".saving", item).textContent = "Not saved yet";
  }
  $("#no-uses").hidden = isBlind ? !!top || queue.length > 0 : items().length > 0;
}

// goTo moves the focus to a use. Without one it rests on the list, where no key gives a label.
function goTo(item) {
  (item ?? list).focus({ preventScroll: true });
  item?.scrollIntoView({ block: "nearest" });
}

function label(item, form, field, sense) {
  if (field === "name" || sense !== ownSense(item)) {
    const body = new URLSearchParams(new FormData(form));
    body.set(field, sense);
    const step = { item, sense, earlier: ownSense(item), action: form.action, body };
    queue.push(step);
    given.push(step);
  }
  paint();
  if (sense === "") goTo(item);
  else goTo(isBlind ? firstOpen() : item.nextElementSibling);
  work();
}

// undo takes back the last label of this visit, and goes back to its use at once, so that the next key is for that use.
function undo() {
  const last = given.pop();
  if (!last) return $("#undo form") ? $("#undo form").requestSubmit() : say("Nothing to undo.");
  if (queue.at(-1) === last && sending !== last) {
    queue.pop();
    if (!isBlind) $(".saving", last.item).textContent = "";
  } else {
    queue.push({ item: last.item, sense: last.earlier, isUndo: true });
  }
  paint();
  goTo(last.item);
  work();
}

// readPage returns the document of a response, or throws what the page of a problem says.
async function readPage(response) {
  const text = await response.text();
  const page = new DOMParser().parseFromString(text, "text/html");
  if (!response.ok) throw new Error($("#refused p, .empty p", page)?.textContent ?? text);
  return page;
}

async function send(step) {
  if (step.isUndo && !step.body) {
    await refresh();
    const form = $("#undo form");
    if (form?.dataset.use !== step.item.dataset.use) throw new Error("The entry's last correction is not your label of this use, so it is not undone.");
    step.action = form.action;
    step.body = new URLSearchParams(new FormData(form));
  }
  const response = await fetch(step.action, { method: "POST", body: step.body, redirect: "manual" });
  if (response.type !== "opaqueredirect") await readPage(response);
  step.item.dataset.own = step.sense;
  step.item.toggleAttribute("data-judged", step.sense !== "");
  if (!isBlind) $(".saving", step.item).textContent = "Saved";
}

// work sends the queue. After a failure it stops, with that step and all later ones still waiting.
async function work() {
  if (queue.length > 0) say(`Saving ${labels(queue.length)}…`);
  if (isWorking || !$("#trouble").hidden) return showUnsaved();
  const fewOpen = 10;
  isWorking = true;
  try {
    do {
      if (queue.length > 0) {
        sending = queue[0];
        await send(sending);
        queue.shift();
        sending = null;
        paint();
      }
      say(queue.length > 0 ? `Saving ${labels(queue.length)}…` : "All saved.");
      if (queue.length === 0 || (isBlind && items().filter((item) => !isDone(item)).length < fewOpen)) await refresh();
    } while (queue.length > 0);
    whenSaved?.();
    whenSaved = null;
  } catch (error) {
    $("#trouble span").textContent = error instanceof TypeError ? "The server does not answer. Start it again, and then try again." : error.message;
    $("#trouble").hidden = false;
    whenSaved = null;
    isLeaving = false;
    showUnsaved();
  } finally {
    isWorking = false;
  }
}

function showUnsaved() {
  if (!$("#trouble").hidden) say(queue.length > 0 ? `Not saved: ${labels(queue.length)}.` : "All saved, but this page is not up to date.");
}

// refresh brings in all that follows from the labels. The uses stay in their places, and new ones come after them.
async function refresh() {
  const mostKept = 150;
  const url = new URL(location.href);
  for (const item of items().slice(-mostKept)) url.searchParams.append("keep", item.dataset.use);
  const page = await readPage(await fetch(url));
  if (!$("#uses", page)) throw new Error("The entry has been dropped.");
  for (const part of document.querySelectorAll("[data-follows]")) {
    const hadFocus = part.contains(document.activeElement);
    part.replaceChildren(...page.getElementById(part.id).childNodes);
    if (hadFocus) $("button, a[href]", part)?.focus();
  }
  const seen = $("[name=seen]", list)?.value;
  const hadFocus = list.contains(document.activeElement);
  for (const fresh of [...$("#uses", page).children]) {
    const item = document.getElementById(fresh.id);
    if (item) {
      update(item, fresh);
      continue;
    }
    // The keys still mean what they meant when the page was opened. If the senses have changed since, the server must refuse them.
    for (const field of fresh.querySelectorAll("[name=seen]")) field.value = seen ?? field.value;
    fresh.removeAttribute("autofocus");
    list.append(fresh);
  }
  paint();
  if (isBlind && hadFocus && !firstOpen()?.contains(document.activeElement)) goTo(firstOpen());
}

// update changes a use's item in place, so that the focus, a half-made click and a half-typed name all last.
function update(item, fresh) {
  item.dataset.own = fresh.dataset.own;
  item.toggleAttribute("data-judged", fresh.hasAttribute("data-judged"));
  for (const part of item.querySelectorAll("[data-part]")) part.replaceChildren(...$(`[data-part=${part.dataset.part}]`, fresh).childNodes);
  if (!isBlind) $(".saving", item).textContent = "";
  const [old, wanted] = [senseButtons(item), senseButtons(fresh)];
  const describe = (buttons) => JSON.stringify(buttons.map((button) => [button.value, button.getAttribute("aria-keyshortcuts")]));
  if (describe(old) === describe(wanted)) {
    old.forEach((button, i) => ($("span", button).textContent = $("span", wanted[i]).textContent));
    return;
  }
  if (old.includes(document.activeElement)) goTo(item);
  old[0].before(...wanted);
  old.forEach((button) => button.remove());
}

function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  if (!list.contains(event.target) && !event.target.matches("body, main")) return;
  const item = isBlind ? firstOpen() : event.target.closest("#uses > li");
  const key = event.key === "?" ? "0" : event.key.toLowerCase();
  if (["arrowdown", "arrowup"].includes(key) && !isBlind && list.contains(event.target)) {
    event.preventDefault();
    return goTo(item ? ((key === "arrowdown" ? item.nextElementSibling : item.previousElementSibling) ?? item) : list.lastElementChild);
  }
  if (!/^[0-9nu]$/.test(key)) return;
  event.preventDefault();
  if (event.repeat) return; // a key that is held down would label uses that nobody has read
  if (isLeaving) return say(`The key ${key} did nothing, since the page is about to change.`);
  if (key === "u") return undo();
  if (!item) return say(`The key ${key} did nothing, since no use is ${isBlind ? "shown yet" : "chosen"}.`);
  if (key === "n") {
    $(".choices details", item).open = true;
    return $("input[name=name]", item).focus();
  }
  const button = $(`button[aria-keyshortcuts="${key}"]`, item);
  if (button) label(item, button.form, "sense", button.value);
  else say(`No sense has the key ${key}.`);
}

// afterSaving holds back a link or a form until the queue is through, and the page is up to date.
function afterSaving(event, again) {
  if (queue.length === 0 && !isWorking) return;
  event.preventDefault();
  if ($("#trouble").hidden) whenSaved = again;
  else $("#retry").focus();
}

function submit(event) {
  const form = event.target;
  const item = form.closest("#uses > li");
  if (form.closest("#undo") && given.length > 0) {
    event.preventDefault();
    undo();
  } else if (!item) {
    isLeaving = $("#trouble").hidden;
    const isUndo = !!form.closest("#undo"); // whose form is replaced after each label
    afterSaving(event, () => {
      const current = isUndo ? $("#undo form") : form;
      isLeaving = !!current;
      current?.submit();
    });
  } else if (form.elements.namedItem("name")) {
    event.preventDefault();
    label(item, form, "name", form.elements.namedItem("name").value.trim());
    form.reset();
    form.closest("details").open = false;
  } else {
    event.preventDefault();
    label(item, form, "sense", event.submitter.value);
  }
}

if (list && $("#bar") && !isRenaming) {
  list.tabIndex = -1;
  $("#keys").hidden = false;
  addEventListener("keydown", pressKey);
  // The second click of a double click would fall on the next use of the sample.
  list.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());
  addEventListener("submit", submit);
  addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]");
    if (link && !event.ctrlKey && !event.metaKey) afterSaving(event, () => location.assign(link.getAttribute("href")));
  });
  addEventListener("beforeunload", (event) => queue.length > 0 && event.preventDefault());
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  $("#retry").addEventListener("click", () => {
    $("#trouble").hidden = true;
    goTo(isBlind ? firstOpen() : (given.at(-1)?.item.nextElementSibling ?? null));
    work();
  });
  $("#abandon").addEventListener("click", () => {
    queue.length = 0;
    location.reload();
  });
}
