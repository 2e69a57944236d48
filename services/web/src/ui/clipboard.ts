/** Copies a field's text, and says whether that worked. If it didn't, the text is left selected. */
export async function copyField(field: HTMLInputElement | null): Promise<boolean> {
  if (!field) return false;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page served over plain HTTP has no clipboard API.
    return document.execCommand("copy");
  }
}
