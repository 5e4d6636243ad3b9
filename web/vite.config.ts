import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    // The content security policy allows no `data:` fonts.
    assetsInlineLimit: 0,
    cssTarget: ["chrome129", "firefox147", "safari26"],
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
  },
});
