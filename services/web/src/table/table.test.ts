import { expect, test } from "vitest";
import { sideOf } from "./places";
import { tipText } from "./tips";

const TIP_SOURCES = import.meta.glob<string>("../../../../libs/cardroom_bots/**/{tips,wheel}.py", {
  query: "?raw",
  import: "default",
  eager: true,
});

test("seats go anticlockwise from the viewer", () => {
  const sides = (count: number) =>
    Array.from({ length: count }, (_, chair) => sideOf(chair, 1, count));
  expect(sides(2)).toEqual(["top", "bottom"]);
  expect(sides(4)).toEqual(["left", "bottom", "right", "top"]);
  expect(sides(5)).toEqual(["left", "bottom", "right", "top", "top"]);
});

test("every tip that the server gives has its Chinese", () => {
  const quoted =
    Object.values(TIP_SOURCES)
      .join()
      .match(/"[A-Z]+(_[A-Z]+)+"/g) ?? [];
  const codes = quoted.map((code) => code.slice(1, -1));
  expect(codes).toContain("WHEEL_SECOND");
  expect(codes).toContain("OSPHE_SHOW");
  expect(codes.filter((code) => !tipText({ code, text: "", arguments: {} }, "zh-Hant"))).toEqual(
    [],
  );
});

test("a tip's cards and suits are put in the player's terms", () => {
  const text = "Th is exposed, so it must wait out the first trick of hearts.";
  const tip = { code: "GONG_ZHU_EXPOSED_WAITS", text, arguments: { card: "Th", suit: "hearts" } };
  expect(tipText(tip, "en")).toMatch(/^10♥ is exposed/);
  expect(tipText(tip, "zh-Hant")).toBe("10♥ 亮過了，不能在紅心的第一輪打出。");
  const lowest = {
    code: "NEW",
    text: "The first play must include Th.",
    arguments: { card: "Th" },
  };
  expect(tipText(lowest, "zh-Hant")).toBe("The first play must include 10♥.");
});
