// The review desk: keeping the current item in view, keeping what was typed, and proposing selected words.

function showCurrent() {
  for (const target of document.querySelectorAll(".waiting [aria-current], .passage mark")) {
    const list = target.closest("ol");
    if (list.querySelector("[aria-current], mark") !== target) continue;
    list.scrollTop += target.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 3;
  }
}

// A reason or a question that is not sent yet is still there after a look at another item, and goes along to Edit.
const kept = (key) => `factdesk:${key}`;

function restoreTyped() {
  for (const holder of document.querySelectorAll("[data-keep], [data-takes]")) {
    const field = holder.querySelector("input") ?? holder;
    const key = kept(holder.dataset.keep ?? holder.dataset.takes);
    field.value = sessionStorage.getItem(key) ?? field.value;
    field.addEventListener("input", () => sessionStorage.setItem(key, field.value));
    if (!field.form.matches("[data-aside]")) field.form.addEventListener("submit", () => sessionStorage.removeItem(key));
  }
  for (const note of document.querySelectorAll("[data-unsent]")) {
    const text = sessionStorage.getItem(kept(note.dataset.unsent))?.trim();
    note.hidden = !text || text === note.dataset.saved;
    note.querySelector("q").textContent = text;
  }
}

// A mark's reason saves itself. One that is refused stays where it was typed.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const sender = detail.requestConfig.elt;
  const field = sender.matches("[data-aside]") && (sender.querySelector("[data-keep]") ?? sender);
  const isSaved = field && detail.successful && !detail.xhr.responseText.includes("refused");
  if (isSaved && detail.requestConfig.parameters.reason === field.value) sessionStorage.removeItem(kept(field.dataset.keep));
});

document.addEventListener("htmx:afterSettle", ({ target }) => {
  const statement = target.id === "main" && document.querySelector("[data-desk] #statement");
  if (!statement) return;
  statement.focus({ preventScroll: true });
  // On a narrow screen the list is below the item.
  const first = document.querySelector("#main > [role=alert]") ?? statement;
  const { top, bottom } = first.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) first.scrollIntoView();
  showCurrent();
  restoreTyped();
});
showCurrent();
restoreTyped();

// Whether a changed name is another card, or the same one, is asked only once it has changed.
for (const question of document.querySelectorAll("[data-meaning]")) {
  const row = question.previousElementSibling;
  const name = row.querySelector("input");
  const ask = () => (question.hidden = name.value.trim().toLowerCase() === row.dataset.name.toLowerCase());
  name.addEventListener("input", ask);
  ask();
}

// Selected words of a source can be proposed as evidence. Offsets count code points, as the server does.
function selectedIn(segment, range) {
  const part = new Range();
  part.selectNodeContents(segment);
  const before = part.cloneRange();
  if (segment.contains(range.startContainer)) part.setStart(range.startContainer, range.startOffset);
  if (segment.contains(range.endContainer)) part.setEnd(range.endContainer, range.endOffset);
  before.setEnd(part.startContainer, part.startOffset);
  const start = [...before.toString()].length;
  return { segment, start, end: start + [...part.toString()].length };
}

document.addEventListener("selectionchange", () => {
  const link = document.querySelector("[data-selection]");
  if (!link) return;
  const selection = getSelection();
  const range = selection.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0) : null;
  const touched = [...document.querySelectorAll("[data-segment]")].filter((segment) => range?.intersectsNode(segment));
  const parts = touched.map((segment) => selectedIn(segment, range)).filter(({ start, end }) => start < end);
  link.hidden = !parts.length;
  if (link.hidden) return link.removeAttribute("href");
  const [first, last] = [parts[0], parts.at(-1)];
  const query = { segment: first.segment.dataset.segment, start: first.start, last: last.segment.dataset.segment, end: last.end };
  link.href = `${first.segment.closest("[data-propose]").dataset.propose}?${new URLSearchParams(query)}`;
});
// Pressing the button must not clear the selection first.
document.addEventListener("mousedown", (event) => event.target.closest?.("[data-selection]") && event.preventDefault());
