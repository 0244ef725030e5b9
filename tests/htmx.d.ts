// The parts of htmx 4 that the scripts in `static/js` use.

declare module "*/htmx.esm.min.js" {
  const htmx: { process(root: Element): void };
  export default htmx;
}

/** What htmx passes to the listeners of a request's events. */
interface HtmxContext {
  sourceElement: Element;
  sourceEvent: Event;
  request: {
    method: string;
    action: string;
    headers: Record<string, string>;
    /** During `htmx:config:request` it is a `FormData`, which is read the same way. */
    body: URLSearchParams | null;
    submitter?: Element | null;
    signal: AbortSignal;
    abort(reason: string): void;
    keepalive?: boolean;
  };
  response?: { status: number; headers: Headers };
  /** The reply's `HX-` headers. */
  hx?: { redirect?: string };
  text?: string;
  fetch?: typeof fetch;
}

/** One region of a reply, about to be swapped in. */
interface HtmxTask {
  target: Element | null;
  fragment: DocumentFragment;
  swapSpec: { style: string };
}

type HtmxEvent = CustomEvent<{ ctx: HtmxContext; tasks?: HtmxTask[] }>;

interface GlobalEventHandlersEventMap {
  "htmx:config:request": HtmxEvent;
  "htmx:before:request": HtmxEvent;
  "htmx:before:response": HtmxEvent;
  "htmx:before:swap": HtmxEvent;
  "htmx:after:swap": HtmxEvent;
  "htmx:finally:request": HtmxEvent;
}
