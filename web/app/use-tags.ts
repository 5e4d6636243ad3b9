import { useQuery } from "@tanstack/react-query";
import { tagsOf } from "../list/search-text.ts";
import { client } from "./daemon.ts";
import { LIVE } from "./queries.ts";

export function useTags(): string[] {
  const { data } = useQuery({
    ...LIVE,
    queryKey: ["tags"],
    queryFn: async () => tagsOf((await client.get("/v1/tags")).items.map(({ name }) => name)),
  });
  return data ?? [];
}
