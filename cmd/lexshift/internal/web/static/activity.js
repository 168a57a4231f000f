// Keeps the jobs on the page up to date while any is active. Without this file, the whole page reloads itself.
const news = document.getElementById("news");

// update replaces only what has changed, so that a button keeps the focus.
function update(job, fresh) {
  if (job.dataset.state === fresh.dataset.state) {
    for (const part of job.querySelectorAll("[data-changes]")) {
      const twin = fresh.querySelector(`[data-changes=${part.dataset.changes}]`);
      if (part.innerHTML !== twin.innerHTML) part.replaceWith(twin);
    }
    return;
  }
  const hadFocus = job.contains(document.activeElement);
  job.replaceWith(fresh);
  news.textContent = `The job is now ${fresh.dataset.state}.`;
  if (hadFocus) fresh.querySelector(".button, button")?.focus();
}

async function follow() {
  let isActive = document.querySelector("#jobs[data-active]");
  let wasLost = false;
  while (isActive) {
    await new Promise((resolve) => setTimeout(resolve, 700));
    try {
      const response = await fetch(location.href);
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (wasLost || !response.ok) return location.reload();
      for (const job of document.querySelectorAll(".job")) {
        const fresh = page.getElementById(job.id);
        if (fresh) update(job, fresh);
      }
      isActive = page.querySelector("#jobs[data-active]");
    } catch {
      wasLost = true;
      news.textContent = "lexshift no longer answers. Nothing is lost: start it again, and have the job go on.";
    }
  }
}
follow();
