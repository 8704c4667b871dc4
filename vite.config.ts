import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { compression } from 'vite-plugin-compression2';
import { VitePWA } from 'vite-plugin-pwa';
import { RECORD_JSON_SCHEMA } from './core/folder/json-schema.ts';
import { keplerXsd } from './core/formats/kepler-xsd.ts';

/** The worker installs with the page and what that names, and fetches other assets later. */
function markOnDemand<T extends { url: string }>(files: T[]): (T & { onDemand: boolean })[] {
  const page = readFileSync('dist/app/index.html', 'utf8');
  return files.map((file) => ({
    ...file,
    onDemand: file.url.startsWith('assets/') && !page.includes(file.url),
  }));
}

/** Both follow from the table of fields. */
const schemas: Plugin = {
  name: 'schemas',
  generateBundle() {
    const json = `${JSON.stringify(RECORD_JSON_SCHEMA, null, 2)}\n`;
    this.emitFile({ type: 'asset', fileName: 'record.schema.json', source: json });
    this.emitFile({ type: 'asset', fileName: 'kepler.xsd', source: keplerXsd() });
  },
};

/** PDF.js's CMaps with their licence. The app fetches one when a PDF needs it; the server reads them here. */
const cMaps: Plugin = {
  name: 'cmaps',
  generateBundle() {
    const folder = 'node_modules/pdfjs-dist/cmaps';
    for (const name of readdirSync(folder)) {
      const source = readFileSync(`${folder}/${name}`);
      this.emitFile({ type: 'asset', fileName: `cmaps/${name}`, source });
    }
  },
};

function app(): UserConfig {
  return {
    root: 'app',
    base: '/app/',
    publicDir: '../public',
    define: { 'import.meta.env.KEPLER_DEV': JSON.stringify(process.env.KEPLER_DEV === '1') },
    // Inlined assets would need `data:` in the Content Security Policy.
    build: { outDir: '../dist/app', emptyOutDir: true, assetsInlineLimit: 0 },
    worker: { format: 'es' },
    plugins: [
      schemas,
      cMaps,
      compression({ algorithms: ['gzip'], include: /\.(m?js|css)$/ }),
      VitePWA({
        strategies: 'injectManifest',
        srcDir: 'worker',
        filename: 'service-worker.ts',
        injectRegister: false,
        includeManifestIcons: false,
        injectManifest: {
          rollupFormat: 'iife',
          globPatterns: ['**/*.{html,js,mjs,css,svg}'],
          manifestTransforms: [(files) => ({ manifest: markOnDemand(files) })],
        },
        manifest: {
          id: '/app/',
          name: 'Kepler archivelet',
          short_name: 'Kepler',
          description: 'Publish your papers from this browser.',
          display: 'standalone',
          background_color: '#fbfaf7',
          theme_color: '#fbfaf7',
          icons: [
            { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
            { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
            { src: 'icon-maskable.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
          ],
          file_handlers: [{ action: '/app/', accept: { 'application/pdf': ['.pdf'] } }],
          // A second launch must not reload a window in which the author is typing.
          launch_handler: { client_mode: 'focus-existing' },
        },
      }),
    ],
  };
}

const portal: UserConfig = {
  base: '/assets/',
  publicDir: false,
  plugins: [compression({ algorithms: ['gzip'] })],
  build: {
    outDir: 'dist/portal',
    assetsDir: '',
    assetsInlineLimit: 0,
    rolldownOptions: {
      input: { portal: 'arc/portal/browser/portal.ts', admin: 'arc/admin/browser/admin.ts' },
      output: { entryFileNames: '[name].js', assetFileNames: '[name][extname]' },
    },
  },
};

const server: UserConfig = {
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist/server',
    rolldownOptions: {
      input: {
        kepler: 'cli/kepler.ts',
        'text-worker': 'arc/cache/text-worker.ts',
        'search-worker': 'arc/search/search-worker.ts',
        'inspect-worker': 'arc/health/inspect-worker.ts',
        'backup-worker': 'cli/backup/backup-worker.ts',
        'journal-worker': 'cli/backup/journal-worker.ts',
        'page-worker': 'arc/harvest/pages.ts',
      },
      // V8 folds a module's `const` into its loops, but checks a `var` at each use.
      output: { chunkFileNames: '[name]-[hash].js', topLevelVar: false },
    },
  },
};

export default defineConfig(({ mode }) => ({ portal, server })[mode] ?? app());
