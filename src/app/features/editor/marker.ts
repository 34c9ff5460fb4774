import type { Finding } from '@core/model/finding';

export interface QuickFix {
  readonly title: string;
  readonly apply: () => void;
}

/** A problem as an editor underlines it. The light bulb on its line offers its fixes. */
export interface Marker
  extends Pick<Finding, 'span' | 'severity' | 'message'>, Partial<Pick<Finding, 'rule' | 'code'>> {
  readonly quickFixes?: readonly QuickFix[];
}
