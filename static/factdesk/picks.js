// On a run's page, the ticks and the typed pick say the same thing. The pick also holds what is on other pages.

for (const form of document.querySelectorAll("[data-picks]")) {
  const boxes = [...form.querySelectorAll("[name=number]")];
  const typed = form.elements.pick;
  if (!typed) continue;

  const tickAsTyped = () => {
    const { wanted, unwanted } = parse(typed.value);
    for (const box of boxes) {
      const isWanted = wanted.numbers.has(+box.value) || (wanted.all && "routine" in box.dataset);
      box.checked = isWanted && !unwanted.numbers.has(+box.value);
      // Nothing is picked unseen.
      if (box.checked) box.closest("details")?.setAttribute("open", "");
    }
  };

  const typeAsTicked = (changed) => {
    const { wanted, unwanted } = parse(typed.value);
    for (const box of changed) {
      const isInAll = wanted.all && "routine" in box.dataset;
      wanted.numbers.delete(+box.value);
      unwanted.numbers.delete(+box.value);
      if (box.checked && !isInAll) wanted.numbers.add(+box.value);
      if (!box.checked && isInAll) unwanted.numbers.add(+box.value);
    }
    typed.value = [spelled(wanted), spelled(unwanted)].filter(Boolean).join(" except ");
  };

  typed.addEventListener("input", tickAsTyped);
  form.addEventListener("change", ({ target }) => boxes.includes(target) && typeAsTicked([target]));
  if (typed.value) tickAsTyped();
  else if (boxes.some((box) => box.checked)) typeAsTicked(boxes.filter((box) => box.checked));
}

function parse(text) {
  const [wanted, unwanted = ""] = text.toLowerCase().replace(/\s*[-–—]\s*/g, "-").split("except");
  return { wanted: parseList(wanted), unwanted: parseList(unwanted) };
}

// What is no number or range is kept, for the server to name.
function parseList(text) {
  const list = { all: false, numbers: new Set(), rest: [] };
  for (const part of text.split(/[\s,;]+/).filter(Boolean)) {
    const [, first, last = first] = part.match(/^#?(\d{1,5})(?:-#?(\d{1,5}))?$/) ?? [];
    if (part === "all") list.all = true;
    else if (first && +first <= +last) for (let number = +first; number <= +last; number++) list.numbers.add(number);
    else list.rest.push(part);
  }
  return list;
}

function spelled({ all, numbers, rest }) {
  const ranges = [];
  for (const number of [...numbers].sort((one, other) => one - other)) {
    if (ranges.at(-1)?.[1] === number - 1) ranges.at(-1)[1] = number;
    else ranges.push([number, number]);
  }
  const parts = ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`));
  return [...(all ? ["all"] : []), ...parts, ...rest].join(",");
}
