// The folders of src, from the top down. Each imports only from the lines below its own.
const LAYERS = [
  ["app", "console"],
  ["table-page"],
  ["inbox"],
  ["notices", "party", "tournaments"],
  ["games", "lobby", "pages"],
  ["table", "sign-in"],
  ["catalog"],
  ["art"],
  ["ui"],
  ["cards"],
  ["i18n"],
  ["gen", "styles"],
];

const folders = (names) => `^src/(${names.join("|")})/`;
const TESTS = "\\.test\\.ts$";

const rules = [
  { name: "no-cycle", from: {}, to: { circular: true } },
  { name: "no-unresolved-import", from: {}, to: { couldNotResolve: true } },
  {
    name: "every-folder-is-a-layer",
    from: {},
    to: { path: "^src/", pathNot: folders(LAYERS.flat()) },
  },
  ...LAYERS.map((layer, index) => ({
    name: "layers-point-down",
    from: { path: folders(layer), pathNot: TESTS },
    to: { path: folders(LAYERS.slice(0, index + 1).flat()), pathNot: "^src/$1/" },
  })),
  {
    name: "shared-code-imports-no-game",
    from: { pathNot: ["^src/games/", "^src/main\\.tsx$", TESTS] },
    to: { path: "^src/games/" },
  },
  {
    name: "a-game-imports-no-other",
    from: { path: "^src/games/([^/]+)/" },
    to: { path: "^src/games/", pathNot: "^src/games/$1/" },
  },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    doNotFollow: { path: "node_modules|sdks/|^src/gen/" },
    tsConfig: { fileName: "tsconfig.json" },
    // An import of a type counts too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
