// The pages When and Contrast work without this file. It lets the mouse choose years on the time line,
// and lists a field's groups as soon as the field is chosen.

const questionForm = () => document.getElementById("question");

// The drag under way: the columns of years, the index of the one in which it began, and whether it began on a dot.
let drag;

// columnAt returns the index of the column at a distance from the window's left edge, or of the nearest one.
function columnAt(columns, x) {
  const index = columns.findIndex((column) => x < column.getBoundingClientRect().right);
  return index < 0 ? columns.length - 1 : index;
}

// draggedTo returns the columns from the start of the drag to a distance from the window's left edge.
function draggedTo(x) {
  const end = columnAt(drag.columns, x);
  return drag.columns.slice(Math.min(drag.start, end), Math.max(drag.start, end) + 1);
}

// showYears puts the years of some columns into the form, and sends it, so that the address holds them. The new page opens at the figure.
function showYears(columns) {
  const form = questionForm();
  form.elements["words"].value = "";
  form.elements["first-year"].value = columns[0].dataset.first;
  form.elements["last-year"].value = columns.at(-1).dataset.last;
  form.action = "#figure-timeline";
  form.requestSubmit();
}

function endDrag() {
  drag?.columns.forEach((column) => column.classList.remove("dragged"));
  drag = undefined;
}

addEventListener("pointerdown", (event) => {
  endDrag();
  const isInAxes = event.target.closest?.(".years, svg:has(.years) .spots");
  if (!isInAxes || event.button !== 0) return;
  const columns = [...event.target.closest("svg").querySelectorAll(".years rect")];
  drag = { columns, start: columnAt(columns, event.clientX), isOnDot: event.target.closest("a") !== null };
});

addEventListener("pointermove", (event) => {
  if (!drag) return;
  const dragged = draggedTo(event.clientX);
  for (const column of drag.columns) column.classList.toggle("dragged", dragged.includes(column));
});

// A click on a dot follows its link. Any other click takes one column, and a drag takes all that it crossed.
addEventListener("pointerup", (event) => {
  if (!drag) return;
  const dragged = draggedTo(event.clientX);
  const followsLink = drag.isOnDot && event.target.closest?.("a") && dragged.length <= 2;
  endDrag();
  if (!followsLink) showYears(dragged);
});

addEventListener("pointercancel", endDrag);
addEventListener("keydown", (event) => event.key === "Escape" && endDrag());
// A browser would else carry off the link of a dot on which a drag begins.
addEventListener("dragstart", (event) => drag && event.preventDefault());

// The ticked groups are values of one field, so another field gets its own list, from its page without a question.
addEventListener("change", async (event) => {
  const form = questionForm();
  if (event.target.name !== "by" || event.target.form !== form) return;
  const field = event.target.value;
  const list = form.querySelector(".groups");
  list?.replaceChildren();
  const response = await fetch("/contrast?" + new URLSearchParams({ run: form.elements["run"].value, by: field }));
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector(".groups");
  if (fresh && event.target.value === field) list?.replaceChildren(...fresh.children);
});
