import { execSync } from 'node:child_process';
import { findBrowser, isRootOnDebian } from './find-browser.js';

if (!findBrowser()) {
  const install = isRootOnDebian()
    ? 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium chromium-headless-shell'
    : 'playwright install chromium';
  execSync(install, { stdio: 'inherit' });
}
