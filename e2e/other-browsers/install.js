import { execSync } from 'node:child_process';
import { findProgram, isRootOnDebian } from '../support/find-browser.js';

const PACKAGE_OF = {
  'firefox-esr': 'firefox-esr',
  WebKitWebDriver: 'webkit2gtk-driver',
  'xvfb-run': 'xvfb',
  xauth: 'xauth',
};

const missing = Object.entries(PACKAGE_OF).flatMap(([program, name]) => (findProgram(program) ? [] : [name]));
if (missing.length > 0) {
  const install = `apt-get install -y --no-install-recommends ${missing.join(' ')}`;
  if (isRootOnDebian()) execSync(`apt-get update && DEBIAN_FRONTEND=noninteractive ${install}`, { stdio: 'inherit' });
  else {
    console.error(`These tests need more of Debian's packages. As root, run: ${install}`);
    process.exitCode = 1;
  }
}
