import type { Feature } from '../../workspace/feature';
import { SchemaDialogs } from './SchemaDialogs';

export const SCHEMAS: Feature = { Overlay: SchemaDialogs };
