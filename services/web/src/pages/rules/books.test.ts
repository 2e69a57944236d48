import { expect, test } from "vitest";
import type { Block, Book } from "./book";
import { BOOKS } from "./books";

/** What must be the same in any language: the layout, the cards, and a table's figures. */
function facts(block: Block): unknown {
  if (typeof block === "string") return "text";
  if ("steps" in block) return block.steps.length;
  if ("points" in block) return block.points.length;
  if ("examples" in block)
    return block.examples.map(({ cards, text }) => [cards, text?.match(/[+−]\d+/g)]);
  return block.table.map((row) => row.slice(1).map((cell) => cell.match(/[+−×]?\d+/g)));
}

const factsOf = (book: Book) => book.chapters.map((chapter) => chapter.blocks.map(facts));

test.each([...BOOKS])("the rules of %s agree in both languages", (_game, book) => {
  expect(factsOf(book["zh-Hant"])).toEqual(factsOf(book.en));
});
