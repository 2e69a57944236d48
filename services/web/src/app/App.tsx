import type { Client } from "../connection";
import { Pages } from "../pages";
import { Gate } from "./Gate";
import { ClientContext } from "./room";
import { useRoute } from "./routes";
import { Shell } from "./Shell";
import { Theme } from "./Theme";
import { Toasts } from "./Toasts";

function Routes() {
  const route = useRoute();
  return (
    <Shell page={route.page}>
      <Pages route={route} />
    </Shell>
  );
}

export function App({ client }: { client: Client }) {
  return (
    <ClientContext value={client}>
      <Theme>
        <Gate>
          <Routes />
        </Gate>
        <Toasts />
      </Theme>
    </ClientContext>
  );
}
