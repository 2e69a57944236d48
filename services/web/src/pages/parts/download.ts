const KEPT_FOR_MS = 60_000;

/** Offers JSON to the player as a file. */
export function downloadJson(fileName: string, json: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_FOR_MS);
}
