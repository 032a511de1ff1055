// The table of the document's names.
function addRow(name) {
  const row = (name.row = fromTemplate("#row"));
  const spelling = find(".spelling", row);
  const [source, type] = [find(".mend input", row), find("select", row)];
  find(".source", row).lang = name.language;
  find(".origin", row).textContent = name.origin;
  Object.assign(spelling, { lang: targetOf(name), ariaLabel: `Spelling of ${name.source}` });
  Object.assign(source, { lang: name.language, ariaLabel: `The name ${name.source}, without its ending` });
  type.ariaLabel = `Type of ${name.source}`;
  for (const each of new Set([...marks.types, name.type])) type.add(new Option(each.toLowerCase(), each));

  let shown = 0;
  Object.assign(find(".find", row), {
    textContent: name.entities.length ? `${name.entities.length}×` : "not in the text",
    disabled: !name.entities.length,
    onclick: () => reveal(name.entities[shown++ % name.entities.length]),
  });
  for (const [text, probability] of name.options.length > 1 ? name.options : []) {
    const choice = button(`${text} `, () => decide(name, { spelling: text, never: false }), { lang: spelling.lang });
    choice.append(make("small", {}, percent(probability)));
    find(".choices", row).append(choice);
  }

  const light = (on) => name.entities.forEach((entity) => entity.button.classList.toggle("lit", on));
  row.addEventListener("focusin", () => light(true));
  row.addEventListener("focusout", () => light(false));
  spelling.oninput = () => decide(name, { spelling: spelling.value });
  source.oninput = () => decide(name, { source: source.value });
  type.onchange = () => decide(name, { type: type.value });
  spelling.onkeydown = (event) => {
    // Enter also ends a word in an input method, which is how these scripts are often typed.
    if (event.key !== "Enter" || event.isComposing) return;
    decide(name, { spelling: spelling.value });
    const open = names.filter((each) => !each.row.hidden && !decided(each).never);
    if (isChecked(name)) (open[open.indexOf(name) + 1]?.row.querySelector(".spelling") ?? find("#save")).focus();
  };
  find(".accept", row).onclick = () => decide(name, { spelling: spelling.value, never: false });
  find(".never", row).onclick = () => toggleNever(name);
  find(".undo", row).onclick = () => {
    decide(name, null);
    spelling.focus();
  };
  find(".cut", row).onclick = () => {
    find(".mend", row).hidden = false;
    source.focus();
  };
  refreshRow(name);
  find("#rows").append(row);
}

function decide(name, change) {
  if (change) work.names[name.number] = { ...work.names[name.number], ...change };
  else delete work.names[name.number];
  refreshRow(name);
  storeWork();
}

function toggleNever(name) {
  const { never, ...rest } = work.names[name.number] ?? {};
  decide(name, never && !Object.keys(rest).length ? null : { never: !never });
}

function refreshRow(name) {
  const { row } = name;
  const { source, spelling, type, never } = decided(name);
  // Setting a value that is already there would move the caret.
  const fill = (selector, value) => find(selector, row).value === value || (find(selector, row).value = value);
  fill(".spelling", spelling);
  fill(".mend input", source);
  fill("select", type);
  row.dataset.type = never ? "" : type;
  find(".source", row).textContent = source;
  find(".spelling", row).disabled = never;
  find(".spelling", row).ariaInvalid = Boolean(problemOf(name));
  find(".problem", row).textContent = problemOf(name)?.text ?? "";
  find(".accept", row).ariaPressed = isChecked(name) && !never;
  find(".never", row).ariaPressed = never;
  find(".undo", row).hidden = !work.names[name.number];
  name.entities.forEach(refreshEntity);
}

function showRows(all) {
  for (const name of names) name.row.hidden = !(all || name.guessed || work.names[name.number]);
  find("#nothing").hidden = names.some((name) => !name.row.hidden);
}

function edit(name) {
  find("#details").hidePopover();
  if (!find("#names").checkVisibility()) showView("guessed");
  name.row.hidden = false;
  name.row.scrollIntoView({ block: "center" });
  find(decided(name).never ? ".never" : ".spelling", name.row).focus();
}

function offer(entity) {
  find("#details").hidePopover();
  if (!find("#names").checkVisibility()) showView("guessed");
  const { source, type } = find("#add").elements;
  source.value = entity.text;
  if (marks.types.includes(entity.type)) type.value = entity.type;
  source.focus();
}

function addName(added) {
  const name = { ...added, number: names.length, origin: "added", guessed: true, options: [], entities: [] };
  names.push(name);
  findMentions(name);
  addRow(name);
  return name;
}

function addMissedName(event) {
  event.preventDefault();
  const { source, type } = event.target.elements;
  const language = Object.keys(LANGUAGES).find((code) => isInScript(source.value, code));
  if (!language) {
    source.setCustomValidity("Type the name as the document has it, in Sinhala or Tamil letters.");
    source.reportValidity();
    return;
  }
  let name = names.find((each) => keyOf(decided(each).source) === keyOf(source.value));
  if (!name) {
    work.added.push({ source: tidy(source.value), language, type: type.value });
    name = addName(work.added.at(-1));
    storeWork();
  }
  source.value = "";
  find("#nothing").hidden = true;
  edit(name);
}
