import text from './route.mjs?raw';

/** The routing script as it is exported, whatever line ends the checkout has. */
export const ROUTING_SCRIPT: string = text.replaceAll('\r\n', '\n');
