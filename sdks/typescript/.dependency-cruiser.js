// The folders of src, from the top down. Each imports only from those after it.
const LAYERS = ["tournaments", "play", "deals", "account", "base", "gen"];

const rules = [
  { name: "no-cycle", from: {}, to: { circular: true } },
  { name: "no-unresolved-import", from: {}, to: { couldNotResolve: true } },
  {
    name: "the-core-imports-no-platform",
    from: { pathNot: ["^src/(browser|node)/", "\\.test\\.ts$"] },
    to: { path: "^src/(browser|node)/" },
  },
  ...LAYERS.map((layer, index) => ({
    name: "layers-point-down",
    from: { path: `^src/${layer}/` },
    to: { path: "^src/", pathNot: `^src/(${LAYERS.slice(index).join("|")})/` },
  })),
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    doNotFollow: { path: "node_modules|^src/gen/" },
    // An import of a type counts too.
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "default"] },
  },
};
