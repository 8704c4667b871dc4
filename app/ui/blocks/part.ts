import type { nothing, TemplateResult } from 'lit';

/** A piece of a view, which may be absent. */
export type Part = TemplateResult | typeof nothing;
