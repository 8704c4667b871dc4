import { UserError } from '../../core/user-error.ts';

export interface HarvestErrorDetails {
  /** Worth another try within this run. */
  passing?: boolean;
  /** The wait that the repository asked for, in seconds. */
  retryAfter?: number;
  /** The repository does not want us, so no schedule may try again. */
  forbidden?: boolean;
  /** The OAI-PMH error code, if that is what it answered. */
  code?: string;
}

/** Why a repository could not be harvested, in words for the administrator. */
export class HarvestError extends UserError {
  readonly details: HarvestErrorDetails;

  constructor(message: string, details: HarvestErrorDetails = {}) {
    super(message);
    this.details = details;
  }
}

/** Nothing was done, since another process is harvesting this repository. */
export class HarvestBusy extends HarvestError {}
