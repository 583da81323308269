// Conveniences only. Every page works without this script.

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

// A checkout is mostly code and pictures, so only what may be a page is sent.
for (const input of document.querySelectorAll("[webkitdirectory]")) {
  input.addEventListener("change", () => {
    const endings = input.dataset.endings.split(" ");
    const shown = [...input.files].filter((file) => !/\/(\.|node_modules\/)/.test(file.webkitRelativePath));
    const pages = shown.filter((file) => endings.some((ending) => file.name.toLowerCase().endsWith(ending)));
    const kept = new DataTransfer();
    const fits = pages.length + input.form.elements.files.files.length <= input.dataset.most;
    for (const page of fits ? pages : []) kept.items.add(page);
    input.form.elements.paths.value = pages.map((page) => page.webkitRelativePath.replace(/\s/g, " ")).join("\n");
    input.form.elements.skipped.value = shown.length - pages.length;
    input.files = kept.files;
    input.form.querySelector("[data-folder]").textContent = fits
      ? `${pages.length} of its ${shown.length} files can be read.`
      : `It holds ${pages.length} pages, and a browser can send ${input.dataset.most}. Zip it, and drop the zip above.`;
  });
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

// Typing the details of a verdict chooses that verdict.
for (const panel of document.querySelectorAll(".more-verdicts .panel")) {
  panel.addEventListener("input", () => (panel.querySelector("[type=radio]").checked = true));
}

for (const button of document.querySelectorAll("[data-print], [data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    if ("print" in button.dataset) return window.print();
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // Without HTTPS there is no clipboard to write to, and the text is left selected.
    await navigator.clipboard?.writeText(field.value).then(() => (button.textContent = "Copied"), () => {});
  });
}
