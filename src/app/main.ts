import { createElkEngine } from './workspace/workers/elk';

// ELK takes as long to start as all the rest, so it starts first. The page's HTML is fetching the rest already.
const layoutEngine = createElkEngine();
// Else the font would be asked for by the first picture, which would be drawn in another and then again.
document.fonts.load('1em "Inter Variable"').catch(() => undefined);
import('./shell/start-page').then(({ startPage }) => startPage(layoutEngine)).catch(reportError);
