/** The library names an option in backticks, as `from=sse`. The studio names the control that sets it. */

/** The list that sets an option, which the page marks with `data-option`. */
const listOf = (/** @type {string} */ option) => [...document.querySelectorAll("select")].find((list) => list.name === option && "option" in list.dataset);

/** The words before an option's list. */
export const labelOf = (/** @type {string} */ option) => listOf(option)?.labels[0].firstChild?.textContent?.trim() ?? "";

/** Backticks also quote the user's text, and then its place follows. */
const OPTION = /(give )?`([a-z_]+)(?:=([^`]*))?`(?! at (?:column|line))/g;

/** A message with “Label: Choice” for each option that has a list, and for any other, the library's words. */
export const respelled = (/** @type {string} */ message) => message.replace(OPTION, (written, verb, option, value) => {
  const list = listOf(option);
  if (!list) return written;
  const choice = [...list.options].find((one) => one.value === value)?.text ?? value;
  const dialog = list.closest("dialog")?.querySelector("h2")?.textContent;
  return `${verb ? "choose " : ""}“${labelOf(option)}${choice ? `: ${choice}` : ""}”${dialog ? ` in ${dialog}` : ""}`;
});
