import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findBrowser } from './find-browser.js';

const isDebian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

if (!findBrowser()) {
  const install =
    isDebian && process.getuid?.() === 0
      ? 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium chromium-headless-shell'
      : 'playwright install chromium';
  execSync(install, { stdio: 'inherit' });
}
