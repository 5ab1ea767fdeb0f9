import { useEffect, useErrorBoundary } from "preact/hooks";

const RETRY_MS = 1000;

/**
 * Draws its children afresh after a fault. Preact can't mend a half-drawn page, and nobody is there to reload it.
 * @param {{children: import("./html.js").Children}} props
 */
export function Recovering({ children }) {
  const [fault, retry] = useErrorBoundary((error) => console.error(error));
  useEffect(() => {
    const timer = fault ? setTimeout(retry, RETRY_MS) : 0;
    return () => clearTimeout(timer);
  }, [fault]);
  return fault ? null : children;
}
