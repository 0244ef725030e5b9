declare const htmx: { process(root: Element): void };

/** The parts of an htmx 4 request that the scripts in `static/js` use. */
interface HtmxContext {
  sourceElement: Element;
  sourceEvent: Event;
  request: {
    method: string;
    action: string;
    headers: Record<string, string>;
    body: URLSearchParams | null;
    submitter?: Element | null;
    signal: AbortSignal;
    keepalive?: boolean;
  };
  response?: { raw: Response; status: number; headers: Headers };
  /** The reply's `HX-` headers. */
  hx?: { redirect?: string };
  text?: string;
  fetch?: typeof fetch;
  /** From `outbox.js`: whether it has a copy, and whether that now waits to be sent again. */
  isKept?: boolean;
  /** Whether nothing is lost if the page closes while it is on its way. */
  mayBeCutOff?: boolean;
  waits?: boolean;
}

type HtmxEvent = CustomEvent<{ ctx: HtmxContext }>;

interface GlobalEventHandlersEventMap {
  "htmx:config:request": HtmxEvent;
  "htmx:before:request": HtmxEvent;
  "htmx:before:response": HtmxEvent;
  "htmx:finally:request": HtmxEvent;
  /** From `requests.js`. There is no `status` unless Harp itself answered. */
  "harp:answered": CustomEvent<{ ctx: HtmxContext; status?: number; ok: boolean; tap: boolean; waits: boolean }>;
  /** Raises the alert with this text. */
  "harp:alert": CustomEvent<string>;
}
