function showView(view) {
  find(`[name=view][value=${view}]`).checked = true;
  document.body.dataset.view = view;
  if (view === "glossary") showGlossary();
  else showRows(view === "all");
}

function showProgress() {
  const wanted = names.filter((name) => name.guessed || isChecked(name));
  const checked = wanted.filter(isChecked).length;
  const changed = new Set([...Object.keys(work.cells), ...Object.keys(work.deleted)]).size;
  find("#status").textContent = [
    `${checked} of ${plural(wanted.length, "name")} checked`,
    changed && `${plural(changed, "glossary row")} changed`,
    !isStored && "this browser keeps no draft, so save before you leave",
  ]
    .filter(Boolean)
    .join(" · ");
  find("#guessed-count").textContent = names.filter((name) => name.guessed).length;
  find("#all-count").textContent = names.length;
  find("#save").disabled = !(Object.keys(work.names).length || glossary.rows.length);
}

restoreWork();
names.forEach((name, number) => Object.assign(name, { number, entities: [] }));
showDocument();
showLegend();
names.forEach(addRow);
work.added.forEach(addName);
for (const type of marks.types) find("#add select").add(new Option(type.toLowerCase(), type));
find("#glossary-count").textContent = glossary.rows.filter((row) => row.some(Boolean)).length;
find("#glossary-view").hidden = !glossary.rows.length;
showView(glossary.rows.some((row) => row.some(isUnapprovedCell)) && !names.length ? "glossary" : "guessed");
showProgress();

find("#save").onclick = save;
find("nav").onchange = (event) => showView(event.target.value);
find("#search").oninput = () => showGlossary();
find("#reading").onwheel = () => find("#details").hidePopover();
find("#document").onkeydown = moveAmongEntities;
find("#add").onsubmit = addMissedName;
find("#add").oninput = () => find("#add input").setCustomValidity("");
addEventListener("beforeunload", (event) => isStored || event.preventDefault());
// Another tab of this page has stored its work. Going on from ours would overwrite it.
addEventListener("storage", (event) => event.key === storageKey && location.reload());
