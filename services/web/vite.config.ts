import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

const room = process.env.CARDROOM_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  // Relative addresses let a reverse proxy serve the room under any path.
  base: "./",
  plugins: [react()],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: "../cardroom_gateway/static",
    emptyOutDir: true,
    // The Content-Security-Policy allows `data:` for images only.
    assetsInlineLimit: 0,
    license: { fileName: "licenses.txt" },
    reportCompressedSize: false,
    rolldownOptions: {
      // Libraries change less often than the app, so they stay cached across releases.
      output: { codeSplitting: { groups: [{ name: "libraries", test: /node_modules/ }] } },
    },
    chunkSizeWarningLimit: 700,
  },
  server: {
    proxy: {
      "^/cardroom\\.v1\\.": room,
      "/v1": { target: room, ws: true },
    },
  },
  test: { include: ["src/**/*.test.{ts,tsx}"], isolate: false, maxWorkers: 1 },
});
