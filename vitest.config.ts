import { defineConfig } from 'vitest/config';

const SUITES = {
  unit: ['test/api', 'test/core', 'test/examples'],
  tools: ['test/tools'],
  browser: ['test/browser'],
  platforms: ['test/platforms'],
  release: ['test/release'],
  evidence: ['test/evidence'],
};

function project(name: string, folders: string[]) {
  return {
    // The condition by which Node itself finds the package.
    ssr: { resolve: { conditions: ['node', 'module-sync'] } },
    test: {
      name,
      include: folders.map((folder) => `${folder}/**/*.test.ts`),
      exclude: ['**/node_modules/**'],
      globalSetup: /^(platforms|release)$/.test(name) ? [`test/${name}/setup.ts`] : [],
      // Tests may compile C or start a browser; none of them measures time.
      testTimeout: 300_000,
      hookTimeout: 300_000,
      // Node loads the built package itself, as it does for users.
      server: { deps: { external: [/\/dist\//] } },
    },
  };
}

export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: Object.entries(SUITES).map(([name, folders]) => project(name, folders)),
  },
});
