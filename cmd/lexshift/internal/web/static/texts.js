// Brings files as soon as they are chosen or dropped, and shows how far they have come. Without this file, the form has a button.
const form = document.getElementById("bring");
const bar = document.getElementById("arriving");
const refusal = document.getElementById("refusal");

function refuse(reason) {
  bar.hidden = true;
  refusal.textContent = reason;
  refusal.hidden = false;
  for (const input of form.querySelectorAll("[type=file]")) input.value = ""; // so that the same files can be chosen again
}

// bring sends pairs of a path and a file.
function bring(files) {
  if (!bar.hidden) return;
  const bytes = files.reduce((sum, [, file]) => sum + file.size, 0);
  if (files.length === 0) return refuse("There is no file in what was chosen.");
  if (bytes > Number(form.dataset.limit) || files.length > Number(form.dataset.mostFiles)) {
    return refuse("That is more than can be brought at once. Bring it in parts, or in a ZIP file.");
  }
  const sent = new FormData(form);
  sent.delete("file");
  for (const [path, file] of files) sent.append("file", file, path);
  const request = new XMLHttpRequest(); // since fetch does not tell how much has been sent
  request.open("POST", form.action);
  request.responseType = "document";
  request.setRequestHeader("Prefer", "return=minimal");
  request.upload.onprogress = (event) => (bar.value = event.loaded / event.total);
  request.onerror = () => refuse("The files did not arrive, and none was taken. Does lexshift still run, and can all the files be read?");
  request.onload = () => {
    if (request.status === 204) return location.reload();
    refuse(request.response?.querySelector("main .empty p")?.textContent ?? "The files were refused.");
  };
  refusal.hidden = true;
  bar.hidden = false;
  request.send(sent);
}

// filesUnder returns the files of a dropped file or folder. A folder gives its entries a few at a time.
async function filesUnder(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject))]];
  const reader = entry.createReader();
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const found = [];
  for (let entries = await next(); entries.length > 0; entries = await next()) {
    found.push(...(await Promise.all(entries.map(filesUnder))));
  }
  return found.flat();
}

form.addEventListener("change", (event) => {
  if (event.target.type === "file") bring([...event.target.files].map((file) => [file.webkitRelativePath || file.name, file]));
});

// A drop counts anywhere but on the field for a table, since the browser would otherwise leave the page to show the file.
const isOfTexts = (event) => event.dataTransfer.types.includes("Files") && !event.target.closest?.("#reading [type=file]");
addEventListener("dragover", (event) => {
  form.classList.toggle("over", isOfTexts(event));
  if (isOfTexts(event)) event.preventDefault();
});
addEventListener("dragleave", () => form.classList.remove("over"));
addEventListener("drop", async (event) => {
  if (!isOfTexts(event)) return;
  event.preventDefault();
  form.classList.remove("over");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesUnder(entry) : [[item.getAsFile().name, item.getAsFile()]];
  });
  try {
    bring((await Promise.all(dropped)).flat());
  } catch (error) {
    refuse(`Some of the files cannot be read, and none was taken: ${error.message}`);
  }
});
