import './styles/portal.css';
import './copy-button.ts';
import './search-box.ts';
import { followPresence } from './presence.ts';

followPresence();
