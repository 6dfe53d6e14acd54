// A design's name passes from revision to revision, and built things keep the one that they were built from.
import type { Result } from "../protocol/actions";
import type { Session } from "./session";

/** Fetches the revision that now has a design's name, or that design itself if none has. */
export async function fetchLatest(session: Session, BlueprintId: string): Promise<Result | undefined> {
  const fetched = await session.act({ action: "get_blueprint", BlueprintId });
  const design = fetched?.Blueprint;
  if (!design?.Superseded) return fetched;
  let After: string | undefined;
  do {
    const page = await session.act({ action: "list_blueprints", Search: design.Name, After });
    if (!page) return undefined;
    const latest = page.Designs?.find(
      ({ Name, Author, Superseded }) => !Superseded && Name === design.Name && Author === design.Author,
    );
    if (latest) return session.act({ action: "get_blueprint", BlueprintId: latest.Id });
    After = page.Next;
  } while (After);
  return fetched;
}
