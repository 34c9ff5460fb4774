#!/usr/bin/env node
import { errorCode } from './disk';
import { run } from './program';

// A reader such as `head` may close the pipe early; the exit code should still be the command's own.
process.stdout.on('error', (error) => {
  if (errorCode(error) !== 'EPIPE') throw error;
});

process.exitCode = await run(process.argv.slice(2), {
  out: (text) => process.stdout.write(text),
  err: (text) => process.stderr.write(text),
});
