import type { ListFriendsResponse } from "@proto/friends_pb";
import { useEffect } from "react";
import { useClient, useIsVisitor, useStore } from "../../ui/client";
import type { Query } from "../../ui/use-query";

/** The player's friends, requests and settings, kept current while the component is shown. */
export function useFriends(): Query<ListFriendsResponse> {
  const { friends } = useClient();
  const isVisitor = useIsVisitor();
  useEffect(() => (isVisitor ? undefined : friends.follow()), [friends, isVisitor]);
  const data = useStore(friends.list);
  const error = useStore(friends.error);
  return { data: isVisitor ? undefined : data, error, reload: () => void friends.refresh() };
}
