// Keys for the review desk. A key presses or focuses the element whose data-key it is.

// Keys pressed while a mark is on its way wait for the next item, so that none is lost or lands on the wrong one.
const waiting = [];
let busy = false;

function press(key) {
  const target = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (target?.matches("input")) target.focus();
  else target?.click();
}

function showCurrent() {
  for (const target of document.querySelectorAll(".waiting [aria-current], .passage mark")) {
    const list = target.closest("ol");
    if (list.querySelector("[aria-current], mark") !== target) continue;
    list.scrollTop += target.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 3;
  }
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.activeElement.blur();
  const typing = event.target.matches("input, textarea, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat || !/^[a-z?/]$/i.test(event.key)) return;
  if (!document.querySelector("[data-desk]")) return;
  event.preventDefault();
  if (busy) waiting.push(event.key.toLowerCase());
  else press(event.key.toLowerCase());
});

document.addEventListener("htmx:beforeRequest", () => (busy = true));
document.addEventListener("htmx:afterSettle", () => {
  busy = false;
  document.querySelector("[data-desk] #statement")?.focus({ preventScroll: true });
  showCurrent();
  // After a refusal, the keys were meant for items that did not come up.
  if (document.querySelector("[role=alert]")) waiting.length = 0;
  while (waiting.length && !busy) press(waiting.shift());
});
for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, () => document.querySelector("[data-desk]") && location.reload());
}
showCurrent();

// Selected words of a source can be proposed as evidence. Offsets count code points, as the server does.
document.addEventListener("selectionchange", () => {
  const link = document.querySelector("[data-selection]");
  const selection = getSelection();
  const range = selection.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0) : null;
  const node = range?.startContainer;
  const segment = (node instanceof Element ? node : node?.parentElement)?.closest("[data-segment]");
  if (!link || !segment) return;
  const before = new Range();
  before.setStart(segment, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = [...before.toString()].length;
  const query = { segment: segment.dataset.segment, start, end: start + [...range.toString()].length };
  link.href = `${segment.closest("[data-propose]").dataset.propose}?${new URLSearchParams(query)}`;
  link.hidden = false;
});
