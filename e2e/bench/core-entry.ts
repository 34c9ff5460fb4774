export { check } from '../../src/core/checks';
export { applyCommand } from '../../src/core/commands/apply';
export { renameNode } from '../../src/core/commands/nodes';
export { convert } from '../../src/core/convert';
export { compare } from '../../src/core/diff';
export { read } from '../../src/core/formats';
