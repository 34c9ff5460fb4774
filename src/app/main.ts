import { createElkEngine } from './workspace/workers/elk';

// ELK takes as long to start as all the rest, so it starts first. The page's HTML is fetching the rest already.
const layoutEngine = createElkEngine();
import('./shell/start-page').then(({ startPage }) => startPage(layoutEngine)).catch(reportError);
