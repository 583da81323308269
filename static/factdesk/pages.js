// Conveniences only. Every page works without this script.

// Ticks and the typed pick say the same thing, whichever was changed last.
for (const form of document.querySelectorAll("[data-picks]")) {
  const boxes = [...form.querySelectorAll("[name=number]")];
  const typed = form.elements.pick;
  typed?.addEventListener("input", () => {
    const parts = typed.value.toLowerCase().replace(/\s*[-–—]\s*/g, "-").split(/[\s,;]+/);
    const ranges = parts.map((part) => part.split("-").map(Number));
    for (const box of boxes) {
      const named = ranges.some(([first, last = first]) => first <= box.value && box.value <= last);
      box.checked = named || (parts.includes("all") && "routine" in box.dataset);
      // Nothing is picked unseen.
      if (box.checked) box.closest("details")?.setAttribute("open", "");
    }
  });
  form.addEventListener("change", (event) => {
    if (boxes.includes(event.target)) typed.value = asRanges(boxes.filter((box) => box.checked).map((box) => +box.value));
  });
  // Enter would press the first button, and a reason is as likely to be meant for the second.
  form.elements.reason?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}

function asRanges(numbers) {
  const ranges = [];
  for (const number of numbers) {
    if (ranges.at(-1)?.[1] === number - 1) ranges.at(-1)[1] = number;
    else ranges.push([number, number]);
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(",");
}

for (const zone of document.querySelectorAll(".drop")) {
  const input = zone.querySelector("input");
  const label = zone.querySelector("[data-chosen]");
  const hint = label.textContent;
  input.addEventListener("change", () => {
    label.textContent = [...input.files].map((file) => file.name).join(", ") || hint;
  });
  for (const name of ["dragenter", "dragleave", "drop"]) {
    input.addEventListener(name, () => zone.classList.toggle("over", name === "dragenter"));
  }
}

document.addEventListener("submit", ({ target }) => "stays" in target.dataset || target.setAttribute("aria-busy", "true"));
window.addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
});

for (const gutter of document.querySelectorAll("[data-line-numbers]")) {
  const editor = gutter.nextElementSibling;
  const number = () => {
    gutter.textContent = `${editor.value.split("\n").map((_, at) => at + 1).join("\n")}\n\n`;
    gutter.scrollTop = editor.scrollTop;
  };
  for (const name of ["input", "scroll"]) editor.addEventListener(name, number);
  number();
  for (const button of document.querySelectorAll("[data-insert]")) {
    button.addEventListener("click", () => {
      editor.setRangeText(button.dataset.insert, editor.selectionStart, editor.selectionEnd, "end");
      editor.focus();
      editor.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }
  // These buttons come and go with the preview.
  document.addEventListener("click", ({ target }) => {
    if (!target.dataset?.append) return;
    editor.value = `${editor.value.trimEnd()}\n${target.dataset.append}\n`;
    editor.dispatchEvent(new Event("input", { bubbles: true }));
  });
}
