// A browser keeps its token for one address. So it joins by the table's name if it can, which outlasts the laptop's address.

export function moveToTheName() {
  const lasting = document.querySelector("[data-lasting]")?.dataset.lasting;
  if (!lasting || lasting === location.origin) return;
  fetch(`${lasting}/join`, { mode: "no-cors" }).then(
    () => document.querySelector("#waiting, form[aria-busy]") || location.replace(lasting),
    () => null, // This device or network knows no such names.
  );
}
