// Keys for the review desk. A key presses or focuses the element whose data-key it is.
//
// People also start typing a reason with no field in focus. So keys wait for a short pause, and a run of them that
// cannot be commands is text, which goes into a reason's field. No plain key promotes.

const PAUSE_MS = 300;
// After so long with no key, a move acts at once. A verdict still waits, since its key may start a sentence.
const QUIET_MS = 4000;
// Verdicts and moves, then perhaps one key that leaves the page, or one that opens a field and the text for it.
const COMMANDS = /^[arsujk]*(?:[ecpfx?1-9]|[wi/].*)?$/is;

let held = "";
let lastKey = -Infinity;
let timer = null;
let busy = false;
// Whether the item on the page came up because of a mark.
let afterMark = false;
// Text that has no field to go to is dropped until the typist pauses.
let isDropping = false;

const keyed = (key) => document.querySelector(`[data-key="${CSS.escape(key.toLowerCase())}"]`);

function typeInto(field, text) {
  field.focus();
  field.setSelectionRange(field.value.length, field.value.length);
  if (!text) return;
  field.value += (field.value && !field.value.endsWith(" ") ? " " : "") + text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function takeAsText(text) {
  const field = (afterMark && document.querySelector("[data-last]")) || keyed("w");
  isDropping = !field;
  if (field) return typeInto(field, text.trimStart());
  if (!document.querySelector("[data-item]")) return;
  say("Those keys did nothing, since this item has no field for a reason.");
}

function say(words) {
  const note = document.querySelector("[data-said]") ?? document.body.appendChild(document.createElement("p"));
  Object.assign(note, { className: "notice warning toast", role: "status", textContent: words });
  note.dataset.said = "";
  clearTimeout(note.timer);
  note.timer = setTimeout(() => note.remove(), 6000);
}

// Acts on the keys that are held, one request at a time, so that none lands on the wrong item.
function release() {
  while (held && !busy) {
    const [key, rest] = [held[0], held.slice(1)];
    const target = keyed(key);
    if (!COMMANDS.test(held)) return takeAsText(takeHeld());
    if (timer && !target?.matches("input")) return;
    if (target?.matches("input")) return takeHeld(), typeInto(target, rest);
    if (/[wi/]/i.test(key)) return takeAsText(takeHeld());
    // The keys after one that does nothing were meant for items that will not come up.
    held = target ? rest : "";
    target?.click();
  }
}

function takeHeld() {
  const text = held;
  held = "";
  return text;
}

document.addEventListener("keydown", (event) => {
  const inField = event.target.matches("input, textarea, select");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return document.querySelector("[data-confirm]")?.click();
  if (event.key === "Escape") {
    held = "";
    return inField ? event.target.blur() : document.querySelector("[data-leave]")?.click();
  }
  if (!document.querySelector("[data-desk]") || event.ctrlKey || event.metaKey || event.altKey) return;
  // Enter ends a reason, and gives the keys back.
  if (event.key === "Enter" && event.target.matches("[data-key=w], [data-last]")) return event.target.blur();
  const isTyping = Boolean(held) || isDropping;
  if (event.key === "Backspace" && held) held = held.slice(0, -1);
  // Space scrolls, and presses a button, unless it is part of a sentence.
  if (inField || event.repeat || [...event.key].length !== 1 || (event.key === " " && !isTyping)) return;
  event.preventDefault();

  const wasQuiet = event.timeStamp - lastKey > QUIET_MS;
  lastKey = event.timeStamp;
  clearTimeout(timer);
  timer = null;
  if (isDropping) return void (timer = setTimeout(() => ((timer = null), (isDropping = false)), QUIET_MS / 2));
  held += event.key;
  // Away from the queue's items nobody types a reason, and the keys only lead somewhere.
  // Nobody types a sentence there either, so its own keys need no pause.
  if (!document.querySelector("[data-item]") && /[yn]/i.test(event.key)) return takeHeld(), keyed(event.key)?.click();
  const isSure = (wasQuiet && /[jk]/i.test(event.key)) || !document.querySelector("[data-item]");
  if (!isSure) timer = setTimeout(() => ((timer = null), (isDropping = false), release()), PAUSE_MS);
  release();
});

const isOfTheDesk = ({ detail }) => detail.requestConfig?.elt.closest("[data-aside]") === null;

document.addEventListener("htmx:beforeRequest", (event) => {
  if (!isOfTheDesk(event)) return;
  busy = true;
  afterMark = event.detail.requestConfig.elt.matches(".verdicts");
});
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target.id !== "main") return;
  // After a refusal, commands were meant for items that did not come up. Text is for the item that is still there.
  if (document.querySelector("#main > [role=alert]")) {
    afterMark = false;
    if (COMMANDS.test(held)) held = "";
  }
  // The other listeners move the focus first.
  setTimeout(() => {
    busy = false;
    release();
  });
});
for (const name of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(name, () => {
    if (!document.querySelector("[data-desk]")) return;
    [busy, held] = [false, ""];
    for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
    say("That was not saved, since the server did not answer as it should. Try again, or reload the page.");
  });
}
