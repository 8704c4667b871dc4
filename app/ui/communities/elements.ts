// Most authors are in one community, so these load after the first screen. Views name them by tag.
import './arrival-prompt.ts';
import './bulk-placing.ts';
import './community-card.ts';
import './community-summary.ts';
import './draft-communities.ts';
import './join-form.ts';
import './move-ending.ts';
import './move-guide.ts';
import './record-places.ts';
