/** Property tests give the same cases on every run. `TEST_SEED=7 npm run test:unit` tries other ones. */
export const SEED = Number(process.env.TEST_SEED ?? 1);
