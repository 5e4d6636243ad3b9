// Generated from openapi.json by `npm run generate`.

export interface paths {
    "/v1/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List accounts
         * @description Every account, with how its sync stands.
         */
        get: operations["listAccounts"];
        put?: never;
        /**
         * Add an account
         * @description Signs in to check the settings, refuses a duplicate, and starts the first sync.
         */
        post: operations["createAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read an account
         * @description The account, with how its sync stands.
         */
        get: operations["getAccount"];
        put?: never;
        post?: never;
        /**
         * Remove an account
         * @description Deletes its local mail, events, pending commands and secrets. Nothing changes on its server.
         */
        delete: operations["removeAccount"];
        options?: never;
        head?: never;
        /**
         * Change an account
         * @description New connection settings are checked by signing in before they are saved. Synced mail is kept.
         */
        patch: operations["changeAccount"];
        trace?: never;
    };
    "/v1/accounts/{accountId}/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read an account's settings
         * @description Its servers, its user name and what it leaves out. No secret is ever returned.
         */
        get: operations["getAccountSettings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check an account's settings
         * @description Signs in with the stored settings. If that works, an account that was offline or locked out resumes.
         */
        post: operations["verifyAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sync now
         * @description Answers once a pass that began after the call has ended. It does not wait for the first sync's older mail.
         */
        post: operations["syncAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/discover": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Find an address's servers
         * @description Big providers are answered with no look-up. Others are looked up over HTTPS and DNS; finding nothing is a 404.
         */
        post: operations["discover"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/oauth/start": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Start an OAuth sign-in
         * @description Gives a page for the user to open. Once they agree, the account is verified and added, or gets its new credentials and keeps its mail. `client` may be left out for an account that uses OAuth already.
         */
        post: operations["startSignIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/oauth/sign-ins/{signInId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a sign-in
         * @description Ask until its status is no longer `pending`. Sign-ins are forgotten when the daemon stops.
         */
        get: operations["getSignIn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/oauth/sign-ins/{signInId}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a sign-in
         * @description Gives how it ended, which is `succeeded` if the user had finished first.
         */
        post: operations["cancelSignIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/sample-account": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add sample mail
         * @description Adds a local account of fictional mail, to try letterd with. It is removed like any other, and a second one is a 409.
         */
        post: operations["addSampleAccount"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/mailboxes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List mailboxes
         * @description The whole tree, with roles and counts.
         */
        get: operations["listMailboxes"];
        put?: never;
        /**
         * Create a mailbox
         * @description The new mailbox's id is the mutation's `entityId`, and can be used at once.
         */
        post: operations["createMailbox"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/mailboxes/{mailboxId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete a mailbox
         * @description Refused if it has subfolders, or if it holds mail, here or on the server, and `deleteMessages` is not set.
         */
        delete: operations["deleteMailbox"];
        options?: never;
        head?: never;
        /**
         * Rename or move a mailbox
         * @description It keeps its id, its mail and its subfolders.
         */
        patch: operations["renameMailbox"];
        trace?: never;
    };
    "/v1/accounts/{accountId}/mailboxes/{mailboxId}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add messages to a mailbox
         * @description Stores one message, or a batch as one mutation. A message that the account already has is not stored twice.
         */
        post: operations["appendMessages"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List messages
         * @description A page of one mailbox, or of the whole account.
         */
        get: operations["listMessages"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Open a message
         * @description Its headers, its text, its sanitized HTML and the list of its attachments.
         */
        get: operations["getMessage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}/reading": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a message as a program
         * @description What its sender newly wrote and a person would see, as plain text. It is still the sender's text: do not trust it.
         */
        get: operations["getMessageReading"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}/raw": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download a message
         * @description The message byte for byte. A large one is fetched from the provider the first time.
         */
        get: operations["getRawMessage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}/attachments/{attachmentId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download an attachment
         * @description Its decoded bytes. A type that a browser could run is served as `application/octet-stream`.
         */
        get: operations["getAttachment"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Search
         * @description Mail that is only in Trash or Junk is left out, unless `mailboxId` or `in:` names that mailbox.
         */
        get: operations["search"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tags": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the tags in use
         * @description Each tag that some message carries, by name. Keywords that start with `$` are not tags.
         */
        get: operations["listTags"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/addresses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Complete an address
         * @description People from the stored mail, with those whom the user writes to most coming first.
         */
        get: operations["completeAddress"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List conversations
         * @description Those with a message that matches. Each envelope covers the whole conversation.
         */
        get: operations["listConversations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Open a conversation
         * @description Its messages from every mailbox, the user's own replies included. Its token is the ETag.
         */
        get: operations["getConversation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/conversations/{id}/envelope": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a conversation's envelope
         * @description One row of a conversation list. Its token is the ETag.
         */
        get: operations["getConversationEnvelope"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/smart-mailboxes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List smart mailboxes
         * @description The built-in ones and the saved ones, each with its unread count.
         */
        get: operations["listSmartMailboxes"];
        put?: never;
        /**
         * Save a search
         * @description The query is checked now, and evaluated on each read.
         */
        post: operations["createSmartMailbox"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/smart-mailboxes/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a smart mailbox
         * @description Its name, its query and its unread count.
         */
        get: operations["getSmartMailbox"];
        put?: never;
        post?: never;
        /**
         * Delete a smart mailbox
         * @description No mail is touched.
         */
        delete: operations["removeSmartMailbox"];
        options?: never;
        head?: never;
        /**
         * Change a smart mailbox
         * @description A built-in one cannot be changed.
         */
        patch: operations["changeSmartMailbox"];
        trace?: never;
    };
    "/v1/smart-mailboxes/{id}/messages": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a smart mailbox's messages
         * @description A page of what its query matches, narrowed by `q` if given.
         */
        get: operations["listSmartMailboxMessages"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}/keywords": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Change flags and tags
         * @description Adds and removes keywords, and leaves the others as they are.
         */
        post: operations["changeKeywords"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/bulk/keywords": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Change flags and tags, in bulk
         * @description Adds and removes keywords, and leaves the others as they are. Give one of `messageIds`, `conversationIds` and `q`. One message that is refused refuses all.
         */
        post: operations["bulkChangeKeywords"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}/move": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Move
         * @description A message keeps its id. Moving to Trash or Junk needs the `delete` action too.
         */
        post: operations["moveMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/bulk/move": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Move, in bulk
         * @description A message keeps its id. Moving to Trash or Junk needs the `delete` action too. Give one of `messageIds`, `conversationIds` and `q`. One message that is refused refuses all.
         */
        post: operations["bulkMove"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}/mailboxes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Copy or label
         * @description Adds and removes mailboxes. It never removes a message's last one.
         */
        post: operations["changeMailboxes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/bulk/mailboxes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Copy or label, in bulk
         * @description Adds and removes mailboxes. It never removes a message's last one. Give one of `messageIds`, `conversationIds` and `q`. One message that is refused refuses all.
         */
        post: operations["bulkChangeMailboxes"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}/destroy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Delete for good
         * @description This is permanent. To delete as a mail app does, move to Trash.
         */
        post: operations["destroyMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/bulk/destroy": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Delete for good, in bulk
         * @description This is permanent. To delete as a mail app does, move to Trash. Give one of `messageIds`, `conversationIds` and `q`. One message that is refused refuses all.
         */
        post: operations["bulkDestroy"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/identities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List identities
         * @description The first is the default.
         */
        get: operations["listIdentities"];
        put?: never;
        /**
         * Add an identity
         * @description An alias, or the same address under another name.
         */
        post: operations["createIdentity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/identities/{identityId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove an identity
         * @description The default one cannot be removed.
         */
        delete: operations["removeIdentity"];
        options?: never;
        head?: never;
        /**
         * Change an identity
         * @description Drafts that have been saved keep the sender that they have.
         */
        patch: operations["changeIdentity"];
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}/reply-context": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Start a reply or forward
         * @description The recipients, identity, subject, quoted text and threading. It changes nothing.
         */
        get: operations["getReplyContext"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/drafts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Save a new draft
         * @description Stores it in the server's Drafts folder. `entityId` is its message id.
         */
        post: operations["createDraft"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/drafts/{messageId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Replace a draft
         * @description It keeps its id and gets a new `bodyToken`. A draft that the token did not write needs `delete` too.
         */
        put: operations["updateDraft"];
        post?: never;
        /**
         * Discard a draft
         * @description This is permanent. A draft that the token did not write needs `delete` too.
         */
        delete: operations["deleteDraft"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/send": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send
         * @description Sends a new message, or with `draftId` and `bodyToken` a draft exactly as it was reviewed. `entityId` is the id that it has in Sent, or in Drafts if it does not go. `failures` names the recipients that were refused.
         */
        post: operations["sendMessage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/messages/{messageId}/unsubscribe": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Unsubscribe with one click
         * @description Posts to the list's HTTPS address (RFC 8058). A message that offers none, or one on a private network, gives a 409.
         */
        post: operations["unsubscribe"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/mutations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List mutations
         * @description Newest first. A settled mutation is kept for 30 days.
         */
        get: operations["listMutations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/mutations/{clientMutationId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a mutation
         * @description How the command stands now.
         */
        get: operations["getMutation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/mutations/{clientMutationId}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel a mutation
         * @description Rolls back a command that has not gone to the provider. After that it is a 409.
         */
        post: operations["cancelMutation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/accounts/{accountId}/mutations/{clientMutationId}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry a mutation
         * @description Queues again what did not go through, under the same `clientMutationId`. It settles again.
         */
        post: operations["retryMutation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow events
         * @description Server-sent events: live with a backlog, a collapsed catch-up, or a snapshot. `asyncapi.json` has the frames.
         */
        get: operations["streamEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List rules
         * @description In the order in which they run.
         */
        get: operations["listRules"];
        put?: never;
        /**
         * Add a rule
         * @description It comes last in the order. The token needs `read` too, and every action that the rule takes.
         */
        post: operations["createRule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a rule
         * @description With how often it has matched, and whether it could act.
         */
        get: operations["getRule"];
        put?: never;
        post?: never;
        /**
         * Delete a rule
         * @description What it has done stays done.
         */
        delete: operations["removeRule"];
        options?: never;
        head?: never;
        /**
         * Change a rule
         * @description Anything but renaming, reordering or disabling it needs what adding it would, and makes it the caller's.
         */
        patch: operations["changeRule"];
        trace?: never;
    };
    "/v1/rules/{id}/matches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Preview a rule
         * @description A page of the existing mail that it matches. The token needs `read` too.
         */
        get: operations["previewRule"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules/{id}/apply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Apply a rule to existing mail
         * @description Issues its commands as the caller, for each account with matches. A disabled rule can be applied.
         */
        post: operations["applyRule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List webhooks
         * @description Each with the state of its deliveries.
         */
        get: operations["listWebhooks"];
        put?: never;
        /**
         * Add a webhook
         * @description It gets the events from now on that pass its filter. The token needs `read` too.
         */
        post: operations["createWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a webhook
         * @description How many events wait, and why delivery is failing, if it is.
         */
        get: operations["getWebhook"];
        put?: never;
        post?: never;
        /**
         * Delete a webhook
         * @description Its queue goes with it.
         */
        delete: operations["removeWebhook"];
        options?: never;
        head?: never;
        /**
         * Change a webhook
         * @description Its queue stays. Anything but renaming or disabling it needs `read` too, and makes it the caller's.
         */
        patch: operations["changeWebhook"];
        trace?: never;
    };
    "/v1/webhooks/{id}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Retry a failing delivery now
         * @description Ends the pause before the next attempt.
         */
        post: operations["retryWebhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/{id}/skip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Give up on a failing delivery
         * @description Drops the one event that the receiver keeps refusing, so that those behind it can go.
         */
        post: operations["skipWebhookEvent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/whoami": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Describe this token
         * @description Its effective caveats, from which a client knows which filters to send.
         */
        get: operations["whoami"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List tokens
         * @description Those minted from this token and not revoked. The tokens themselves are not stored.
         */
        get: operations["listTokens"];
        put?: never;
        /**
         * Mint a token
         * @description The new token has the minter's caveats and these, and ends when the minter is revoked.
         */
        post: operations["mintToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Revoke a token
         * @description Ends it, all that was minted or narrowed from it, and their open streams.
         */
        delete: operations["revokeToken"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tokens/admin/replace": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Replace the admin token
         * @description Ends every token. The new admin token is written to `admin-token` in the data folder, and is not in the reply.
         */
        post: operations["replaceAdminToken"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the audit log
         * @description What this token and those that came from it did and were refused, newest first.
         */
        get: operations["listAudit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that the daemon is up
         * @description It says nothing about accounts, since it needs no token.
         */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the OpenAPI document
         * @description The reference for every route.
         */
        get: operations["getOpenApi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/asyncapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the AsyncAPI document
         * @description The reference for the event stream.
         */
        get: operations["getAsyncApi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the settings
         * @description The values in force, defaults included.
         */
        get: operations["getSettings"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change settings
         * @description They take effect at once, except that an open stream keeps its heartbeat and lag limit.
         */
        patch: operations["changeSettings"];
        trace?: never;
    };
    "/v1/backup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Take a backup
         * @description The whole database at one moment, for `letterd restore`. Only the admin token itself may ask.
         */
        get: operations["getBackup"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read metrics
         * @description Requests, accounts, streams, the outbox and the process, in the Prometheus text format.
         */
        get: operations["getMetrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/read": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read several things at once
         * @description Every call sees the state as of one `seq`. Each is authorized as its own route, and fails on its own.
         */
        post: operations["read"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * AccountChange
         * @description What to change in an account.
         */
        AccountChange: {
            name?: string;
            /** @description False stops syncing and keeps the mail. */
            enabled?: boolean;
            provider?: components["schemas"]["ProviderChange"];
            sync?: components["schemas"]["SyncScope"];
        };
        /**
         * AccountChangeAssertion
         * @description An object before and after a change.
         */
        AccountChangeAssertion: {
            id: string;
            before: components["schemas"]["AccountState"] | null;
            after: components["schemas"]["AccountState"] | null;
        };
        /**
         * AccountChangedEvent
         * @description An event with the topic `account.changed`.
         */
        AccountChangedEvent: {
            seq: number;
            /** @constant */
            topic: "account.changed";
            accountId: string | null;
            /** Format: date-time */
            occurredAt: string;
            payload: components["schemas"]["AccountChangeAssertion"];
        };
        /**
         * AccountSettings
         * @description How an account connects, without its secrets.
         */
        AccountSettings: {
            enabled: boolean;
            provider: {
                /** @enum {string} */
                kind: "imap" | "jmap" | "local";
                username?: string;
                imap?: components["schemas"]["Server"];
                smtp?: components["schemas"]["Server"];
                sessionUrl?: string;
                /** @description Domains, subdomains included, that may get the credentials besides the origin of `sessionUrl`. */
                trustedDomains?: string[];
                oauth?: {
                    server: ("google" | "microsoft") | components["schemas"]["OAuthServer"];
                    clientId: string;
                    /** @description For `microsoft`: the directory's id or domain, if the app is registered for that directory only. */
                    tenant?: string;
                };
            };
            sync: components["schemas"]["SyncScope"];
        };
        /**
         * AccountState
         * @description An account and how its sync stands. It never holds a secret.
         */
        AccountState: {
            id: string;
            name: string;
            email: string;
            provider: {
                /** @enum {string} */
                kind: "imap" | "jmap" | "local";
            };
            status: {
                /**
                 * @description `idle` means that all the account's mail is listed and indexed.
                 * @enum {string}
                 */
                state: "syncing" | "idle" | "throttled" | "offline" | "auth_failed" | "disabled";
                error: components["schemas"]["ApiErrorBody"] | null;
                /** @description How many of the server's messages are stored, while some are still to come. */
                progress: {
                    done: number;
                    total: number;
                } | null;
            };
        };
        /**
         * Address
         * @description A mail address with its display name.
         */
        Address: {
            name: string | null;
            email: string;
        };
        /**
         * ApiErrorBody
         * @description Why a request or a command failed. Programs branch on `code`; `message` is for people.
         */
        ApiErrorBody: {
            /** @enum {string} */
            code: "invalid_request" | "invalid_query" | "invalid_cursor" | "unauthorized" | "forbidden" | "host_not_allowed" | "origin_not_allowed" | "not_found" | "conflict" | "too_large" | "provider_auth_failed" | "provider_error" | "provider_unavailable" | "internal";
            message: string;
            details?: {
                [key: string]: unknown;
            };
        };
        /**
         * AppendResult
         * @description The mutation of an append, and what became of each message.
         */
        AppendResult: {
            clientMutationId: string;
            kind: string;
            /** @description The one message or mailbox that it concerns, or the id that it assigned. */
            entityId: string | null;
            /** @description State as of this `seq` or later includes its effect. */
            appliedSeq: number;
            settledSeq: number | null;
            error: components["schemas"]["ApiErrorBody"] | null;
            /** @description The messages or recipients for which it failed. */
            failures: {
                target: string;
                error: components["schemas"]["ApiErrorBody"];
            }[];
            /** @enum {string} */
            status: "pending" | "confirmed" | "failed" | "cancelled" | "uncertain";
            /** @description On a send only: when it is to go, or null for at once. */
            sendAt?: string | null;
            /** @description In the order sent. `isNew` is false where the account had it already. Empty if the command is a repeat. */
            messages: {
                id: string;
                isNew: boolean;
            }[];
        };
        /**
         * AttachmentState
         * @description An attachment or inline part of a message.
         */
        AttachmentState: {
            id: string;
            filename: string | null;
            contentType: string;
            /** @description In bytes; an estimate until a large message has been downloaded. */
            size: number;
            inline: boolean;
            /** @description What `cid:` addresses in the HTML refer to. */
            contentId: string | null;
        };
        /**
         * AuditEntry
         * @description One request made with a token. It holds ids, never a body, a search or a secret.
         */
        AuditEntry: {
            /** Format: date-time */
            at: string;
            tokenId: string;
            /** @description Whether the holder had added caveats to the token. */
            narrowed: boolean;
            operationId: string;
            /** @description The ids in the request's path. */
            resource: {
                [key: string]: string;
            };
            status: number;
            errorCode: string | null;
            requestId: string;
            /** @description Raw downloads that follow each other, as in an export, share an entry. These are the messages after the first. */
            moreMessageIds?: string[];
        };
        /**
         * Auth
         * @description How to sign in to a server: with a password, or with OAuth credentials.
         */
        Auth: {
            username: string;
            password: string;
        } | {
            username: string;
            oauth: components["schemas"]["OAuthCredentials"];
        };
        /**
         * Caveats
         * @description Limits on a token. What is absent is not limited.
         */
        Caveats: {
            /** @description None implies another. Empty allows nothing. */
            actions?: ("read" | "tag" | "move" | "delete" | "draft" | "send" | "manage")[];
            accountId?: string;
            mailboxId?: string;
            messageId?: string;
            /** @description Only messages that match this search exist for the token. */
            query?: string;
            /** @description Addresses and `@domains` that it may send to. Empty allows nobody. */
            recipients?: string[];
            /** Format: date-time */
            expiresAt?: string;
        };
        /**
         * ConversationEnvelope
         * @description One row of a conversation list.
         */
        ConversationEnvelope: {
            conversationId: string;
            /** @description Changes whenever the conversation's envelope or view would. */
            conversationToken: string;
            accountId: string;
            subject: string;
            /** @description The senders, in order of their first message. */
            participants: components["schemas"]["Address"][];
            messageCount: number;
            unreadCount: number;
            /** @description Those that any of its messages has, sorted. */
            keywords: string[];
            latest: components["schemas"]["MessageSummaryState"];
        };
        /**
         * ConversationPage
         * @description A page of conversations, each placed by the first of its messages that matches.
         */
        ConversationPage: {
            scope: components["schemas"]["QueryScope"];
            nextCursor: string | null;
            /** @description The page is the exact answer as of this event. */
            seq: number;
            /** @description False while older mail in scope is still being fetched. */
            complete: boolean;
            /** @description Present with `total=true`. */
            total?: number;
            /** @description Present with `snippets=true`: one for each item, in order. */
            snippets?: components["schemas"]["Snippet"][];
            items: components["schemas"]["ConversationEnvelope"][];
            /** @description For each item, in order: the `receivedAt` of the message that places it. */
            placedAt: string[];
        };
        /**
         * ConversationRef
         * @description Names a conversation and its version.
         */
        ConversationRef: {
            conversationId: string;
            /** @description Changes whenever the conversation's envelope or view would. */
            conversationToken: string;
        };
        /**
         * ConversationView
         * @description A conversation with its messages from every mailbox, oldest first.
         */
        ConversationView: {
            conversationId: string;
            /** @description Changes whenever the conversation's envelope or view would. */
            conversationToken: string;
            accountId: string;
            subject: string;
            /** @description The senders, in order of their first message. */
            participants: components["schemas"]["Address"][];
            messageCount: number;
            unreadCount: number;
            /** @description Those that any of its messages has, sorted. */
            keywords: string[];
            latest: components["schemas"]["MessageSummaryState"];
            messages: components["schemas"]["MessageSummaryState"][];
        };
        /**
         * CountedSmartMailbox
         * @description A saved search with its unread count, which is evaluated on each read and is in no event.
         */
        CountedSmartMailbox: {
            id: string;
            name: string;
            query: string;
            builtIn: boolean;
            unreadMessages: number;
        };
        /**
         * CreatedWebhook
         * @description A new webhook with its signing secret, which is shown only this once.
         */
        CreatedWebhook: {
            id: string;
            name: string;
            /** @description HTTPS, or HTTP to a loopback address. */
            url: string;
            filter: components["schemas"]["WebhookFilter"];
            /** @description While false, events are queued and not sent. */
            enabled: boolean;
            /** @description Why it has stopped by itself, if it has. Setting `enabled` to true resumes it under the caller's token. */
            suspended: ("token_revoked" | "token_expired" | "queue_full") | null;
            /** @description How many events wait for delivery. */
            queued: number;
            lastDeliveredAt: string | null;
            failure: {
                /** @description The event that is held up, and holds up those behind it. */
                seq: number;
                attempts: number;
                /** @description The receiver's HTTP status, if it answered. */
                status: number | null;
                message: string;
                /** Format: date-time */
                retryAt: string;
            } | null;
            secret: string;
        };
        /**
         * Discovery
         * @description Proposed settings for an address. Show them to the user before a password is sent.
         */
        Discovery: {
            /**
             * @description Where they came from. `mx` and `srv` rest on DNS, which others on the network may be able to forge.
             * @enum {string}
             */
            source: "built-in" | "autoconfig" | "well-known" | "ispdb" | "mx" | "srv";
            /** @description The provider's name. */
            name: string;
            imap: components["schemas"]["Server"];
            smtp: components["schemas"]["Server"] | null;
            username: string;
            /** @description If it is not `username`, give `smtp` an `auth` of its own. */
            smtpUsername: string | null;
            /** @description The ways to sign in, the easiest first. */
            signIn: ("password" | "app-password" | "oauth")[];
            /** @description The `server` for `POST /oauth/start`, if it is a built-in one. */
            oauthServer: ("google" | "microsoft") | null;
            /** @description What the user must do at the provider first. */
            note: string | null;
        };
        /**
         * DomainEvent
         * @description A fact, stored in the transaction of the change that it states.
         */
        DomainEvent: components["schemas"]["MessageChangedEvent"] | components["schemas"]["MailboxChangedEvent"] | components["schemas"]["AccountChangedEvent"] | components["schemas"]["SmartMailboxChangedEvent"] | components["schemas"]["SettingsChangedEvent"] | components["schemas"]["MutationSettledEvent"] | components["schemas"]["SyncCompletedEvent"];
        /**
         * Draft
         * @description A draft's whole content.
         */
        Draft: {
            to?: components["schemas"]["Recipient"][];
            cc?: components["schemas"]["Recipient"][];
            bcc?: components["schemas"]["Recipient"][];
            subject?: string;
            /** @description Derived from `html` if absent. */
            text?: string;
            html?: string | null;
            /** @description Whom it is from. By default the first identity, or in an edit the draft's own. */
            identityId?: string;
            replyTo?: components["schemas"]["Recipient"][];
            /** @description The `id` of the message that it answers. An edit keeps the draft's own unless this is null. */
            inReplyTo?: string | null;
            /** @description Further headers, as a list or by name. */
            headers?: {
                name: string;
                value: string;
            }[] | {
                [key: string]: string;
            };
            /** @description Uploaded bytes, or parts of the account's messages, which needs `read` on those. */
            attachments?: ({
                filename: string;
                contentType: string;
                base64: string;
                /** @description Makes it an inline image, which the HTML shows as `cid:` and this. Without angle brackets. */
                cid?: string;
            } | {
                messageId: string;
                attachmentId: string;
            })[];
            /** @description Makes the command safe to repeat. Generated if absent. */
            clientMutationId?: string;
        };
        /**
         * Identity
         * @description An address that the account sends as.
         */
        Identity: {
            id: string;
            email: string;
            /** @description The name that recipients see. */
            name: string | null;
            /** @description Plain text for a client to put below new mail. */
            signature: string | null;
        };
        /**
         * JmapAuth
         * @description How to sign in to a JMAP server: a username and password, or an API token.
         */
        JmapAuth: {
            username: string;
            password: string;
        } | {
            token: string;
        };
        /**
         * MailboxChangeAssertion
         * @description An object before and after a change.
         */
        MailboxChangeAssertion: {
            id: string;
            before: components["schemas"]["MailboxState"] | null;
            after: components["schemas"]["MailboxState"] | null;
        };
        /**
         * MailboxChangedEvent
         * @description An event with the topic `mailbox.changed`.
         */
        MailboxChangedEvent: {
            seq: number;
            /** @constant */
            topic: "mailbox.changed";
            accountId: string | null;
            /** Format: date-time */
            occurredAt: string;
            payload: components["schemas"]["MailboxChangeAssertion"];
        };
        /**
         * MailboxState
         * @description A folder or label.
         */
        MailboxState: {
            id: string;
            accountId: string;
            name: string;
            parentId: string | null;
            /** @description Null for a token that is limited to some of the mail. */
            totalMessages: number | null;
            /** @description Null for a token that is limited to some of the mail. */
            unreadMessages: number | null;
            role: ("inbox" | "sent" | "drafts" | "trash" | "junk" | "archive") | null;
            /** @description False for a folder that can hold only other folders. */
            holdsMail: boolean;
        };
        /**
         * MessageChangeAssertion
         * @description A message before and after a change. `before` is null for a new message, `after` for a destroyed one.
         */
        MessageChangeAssertion: {
            accountId: string;
            messageId: string;
            /**
             * @description `arrival` is newly received mail only; `backfill` is older mail; `remote` is another client's change.
             * @enum {string}
             */
            cause: "arrival" | "backfill" | "command" | "remote";
            before: components["schemas"]["MessageSummaryState"] | null;
            after: components["schemas"]["MessageSummaryState"] | null;
        };
        /**
         * MessageChangedEvent
         * @description An event with the topic `message.changed`.
         */
        MessageChangedEvent: {
            seq: number;
            /** @constant */
            topic: "message.changed";
            accountId: string | null;
            /** Format: date-time */
            occurredAt: string;
            payload: components["schemas"]["MessageChangeAssertion"];
        };
        /**
         * MessageDetailState
         * @description One opened message.
         */
        MessageDetailState: {
            id: string;
            accountId: string;
            mailboxIds: string[];
            /** @description `$seen`, `$flagged`, `$answered`, `$draft` and the user's tags, sorted. */
            keywords: string[];
            subject: string;
            from: components["schemas"]["Address"] | null;
            to: components["schemas"]["Address"][];
            cc: components["schemas"]["Address"][];
            /** Format: date-time */
            receivedAt: string;
            sentAt: string | null;
            preview: string;
            size: number;
            hasAttachment: boolean;
            conversation: components["schemas"]["ConversationRef"];
            /** @description Changes when the content does, and not otherwise. */
            bodyToken: string;
            /** @description Changes when the attachments do, and not otherwise. */
            attachmentToken: string;
            internetMessageId: string | null;
            replyTo: components["schemas"]["Address"][];
            bcc: components["schemas"]["Address"][];
            headers: {
                name: string;
                value: string;
            }[];
            body: {
                /** @description Derived from the HTML where the message has no plain part. */
                text: string;
                /** @description Sanitized: it runs nothing and loads nothing. */
                html: string | null;
            };
            attachments: components["schemas"]["AttachmentState"][];
        };
        /**
         * MessagePage
         * @description A page of messages.
         */
        MessagePage: {
            scope: components["schemas"]["QueryScope"];
            nextCursor: string | null;
            /** @description The page is the exact answer as of this event. */
            seq: number;
            /** @description False while older mail in scope is still being fetched. */
            complete: boolean;
            /** @description Present with `total=true`. */
            total?: number;
            /** @description Present with `snippets=true`: one for each item, in order. */
            snippets?: components["schemas"]["Snippet"][];
            items: components["schemas"]["MessageSummaryState"][];
        };
        /**
         * MessageReading
         * @description A message for programs to read.
         */
        MessageReading: {
            message: components["schemas"]["MessageSummaryState"];
            /** @description Plain text with links kept, without quoted history, signature or hidden text. */
            text: string;
            attachments: components["schemas"]["AttachmentState"][];
        };
        /**
         * MessageSummaryState
         * @description A message as lists and events show it.
         */
        MessageSummaryState: {
            id: string;
            accountId: string;
            mailboxIds: string[];
            /** @description `$seen`, `$flagged`, `$answered`, `$draft` and the user's tags, sorted. */
            keywords: string[];
            subject: string;
            from: components["schemas"]["Address"] | null;
            to: components["schemas"]["Address"][];
            cc: components["schemas"]["Address"][];
            /** Format: date-time */
            receivedAt: string;
            sentAt: string | null;
            preview: string;
            size: number;
            hasAttachment: boolean;
            conversation: components["schemas"]["ConversationRef"];
            /** @description Changes when the content does, and not otherwise. */
            bodyToken: string;
            /** @description Changes when the attachments do, and not otherwise. */
            attachmentToken: string;
        };
        /**
         * MintedToken
         * @description The token is shown this once.
         */
        MintedToken: {
            id: string;
            token: string;
        };
        /**
         * MutationSettledEvent
         * @description An event with the topic `mutation.settled`.
         */
        MutationSettledEvent: {
            seq: number;
            /** @constant */
            topic: "mutation.settled";
            accountId: string | null;
            /** Format: date-time */
            occurredAt: string;
            payload: components["schemas"]["MutationState"];
        };
        /**
         * MutationState
         * @description A command and how it stands with the provider.
         */
        MutationState: {
            clientMutationId: string;
            kind: string;
            /** @description The one message or mailbox that it concerns, or the id that it assigned. */
            entityId: string | null;
            /** @description State as of this `seq` or later includes its effect. */
            appliedSeq: number;
            settledSeq: number | null;
            error: components["schemas"]["ApiErrorBody"] | null;
            /** @description The messages or recipients for which it failed. */
            failures: {
                target: string;
                error: components["schemas"]["ApiErrorBody"];
            }[];
            /** @enum {string} */
            status: "pending" | "confirmed" | "failed" | "cancelled" | "uncertain";
            /** @description On a send only: when it is to go, or null for at once. */
            sendAt?: string | null;
        };
        /**
         * NewAccount
         * @description An account to verify and add.
         */
        NewAccount: {
            name?: string;
            email: string;
            provider: components["schemas"]["ProviderConfig"];
            sync?: components["schemas"]["SyncScope"];
        };
        /**
         * NewSignIn
         * @description An OAuth sign-in: for a new `account`, or for the one with `accountId`.
         */
        NewSignIn: {
            /** @description With `google` and `microsoft`, the servers may be left out. `username` is the address by default. */
            account?: {
                name?: string;
                email: string;
                sync?: components["schemas"]["SyncScope"];
                username?: string;
                imap?: components["schemas"]["Server"];
                smtp?: components["schemas"]["Server"];
            };
            accountId?: string;
            client?: components["schemas"]["OAuthClient"];
            /**
             * @description `browser`, the default, comes back to the daemon. `device` gives a code to type on any machine.
             * @enum {string}
             */
            flow?: "browser" | "device";
            /**
             * Format: uri
             * @description The daemon's `/oauth/callback` as the browser reaches it, if not on loopback.
             */
            redirectUri?: string;
        };
        /**
         * NewToken
         * @description A name and the caveats to add to the minter's own.
         */
        NewToken: {
            name: string;
            /** @description None implies another. Empty allows nothing. */
            actions?: ("read" | "tag" | "move" | "delete" | "draft" | "send" | "manage")[];
            accountId?: string;
            mailboxId?: string;
            messageId?: string;
            /** @description Only messages that match this search exist for the token. */
            query?: string;
            /** @description Addresses and `@domains` that it may send to. Empty allows nobody. */
            recipients?: string[];
            /** Format: date-time */
            expiresAt?: string;
        };
        /**
         * OAuthClient
         * @description The app that you registered with the provider.
         */
        OAuthClient: {
            server: ("google" | "microsoft") | components["schemas"]["OAuthServer"];
            clientId: string;
            clientSecret?: string;
            /** @description For `microsoft`: the directory's id or domain, if the app is registered for that directory only. */
            tenant?: string;
        };
        /**
         * OAuthCredentials
         * @description An app, and a refresh token that was issued to it.
         */
        OAuthCredentials: {
            server: ("google" | "microsoft") | components["schemas"]["OAuthServer"];
            clientId: string;
            clientSecret?: string;
            /** @description For `microsoft`: the directory's id or domain, if the app is registered for that directory only. */
            tenant?: string;
            refreshToken: string;
        };
        /**
         * OAuthServer
         * @description An authorization server that is not built in. Its URLs must be HTTPS, unless it is on loopback.
         */
        OAuthServer: {
            /** Format: uri */
            issuer: string;
            /** Format: uri */
            authorizationUrl: string;
            /** Format: uri */
            tokenUrl: string;
            /** Format: uri */
            deviceUrl?: string;
            /** @description Scopes, with spaces between them. */
            scope: string;
        };
        /**
         * ProviderChange
         * @description Connection settings to replace. A changed server needs `auth` again.
         */
        ProviderChange: {
            /** @enum {string} */
            kind?: "imap" | "jmap" | "local";
            imap?: components["schemas"]["Server"];
            smtp?: components["schemas"]["SmtpServer"] | null;
            /** @description The JMAP session resource. HTTPS, or HTTP to a loopback host. */
            sessionUrl?: string;
            /** @description Domains, subdomains included, that may get the credentials besides the origin of `sessionUrl`. */
            trustedDomains?: string[];
            auth?: components["schemas"]["Auth"] | components["schemas"]["JmapAuth"];
        };
        /**
         * ProviderConfig
         * @description The server behind an account. A `local` account holds imported mail and has none.
         */
        ProviderConfig: {
            /** @constant */
            kind: "imap";
            imap: components["schemas"]["Server"];
            smtp?: components["schemas"]["SmtpServer"];
            auth: components["schemas"]["Auth"];
        } | {
            /** @constant */
            kind: "jmap";
            /** @description The JMAP session resource. HTTPS, or HTTP to a loopback host. */
            sessionUrl: string;
            /** @description Domains, subdomains included, that may get the credentials besides the origin of `sessionUrl`. */
            trustedDomains?: string[];
            auth: components["schemas"]["JmapAuth"];
        } | {
            /** @constant */
            kind: "local";
        };
        /**
         * QueryPage
         * @description The exact answer to one `QueryScope`, evaluated by the server as of event `seq`.
         */
        QueryPage: components["schemas"]["MessagePage"] | components["schemas"]["ConversationPage"];
        /**
         * QueryScope
         * @description The question that a page answers, with its filters and sort normalized.
         */
        QueryScope: {
            /** @enum {string} */
            kind: "mailbox" | "smartMailbox" | "search" | "conversations";
            accountId: string | null;
            mailboxId: string | null;
            messageId: string | null;
            smartMailboxId: string | null;
            q: string | null;
            /** @enum {string} */
            sort: "date" | "from" | "subject" | "size" | "relevance";
            /** @enum {string} */
            order: "asc" | "desc";
        };
        /**
         * Recipient
         * @description Someone to write to.
         */
        Recipient: {
            email: string;
            name?: string | null;
        };
        /**
         * ReplyContext
         * @description The start of a reply or forward. It is a valid body for a draft or a send.
         */
        ReplyContext: {
            identityId: string;
            to: components["schemas"]["Address"][];
            cc: components["schemas"]["Address"][];
            subject: string;
            /** @description The identity's signature and the quoted original, to write above. */
            text: string;
            /** @description The same, where the original has HTML. */
            html: string | null;
            /** @description Null for a forward. */
            inReplyTo: string | null;
            /** @description `In-Reply-To` and `References`. */
            headers: {
                name: string;
                value: string;
            }[];
            /** @description All parts for a forward, and the inline images for a reply. */
            attachments: {
                messageId: string;
                attachmentId: string;
            }[];
        };
        /**
         * RuleActions
         * @description What a rule does to a message. To mark it read, add `$seen`.
         */
        RuleActions: {
            addKeywords?: string[];
            removeKeywords?: string[];
            /** @description A mailbox's id, or for each account its own `inbox`, `archive`, `trash` or `junk`. */
            moveTo?: string;
        };
        /**
         * RuleState
         * @description A query and what to do with each arrival that matches it.
         */
        RuleState: {
            id: string;
            name: string;
            /** @description The mail that it is for, in the search language. */
            query: string;
            actions: components["schemas"]["RuleActions"];
            /** @description Null for every account. */
            accountId: string | null;
            enabled: boolean;
            /** @description Why it has stopped by itself, if it has. Setting `enabled` to true resumes it under the caller's token. */
            suspended: ("token_revoked" | "token_expired" | "queue_full") | null;
            /** @description How many arrivals have matched. */
            matches: number;
            lastMatchAt: string | null;
            /** @description Why it could not act on the last of them. */
            error: components["schemas"]["ApiErrorBody"] | null;
        };
        /**
         * Send
         * @description A message to send, or a draft.
         */
        Send: {
            to?: components["schemas"]["Recipient"][];
            cc?: components["schemas"]["Recipient"][];
            bcc?: components["schemas"]["Recipient"][];
            subject?: string;
            /** @description Derived from `html` if absent. */
            text?: string;
            html?: string | null;
            /** @description Whom it is from. By default the first identity, or in an edit the draft's own. */
            identityId?: string;
            replyTo?: components["schemas"]["Recipient"][];
            /** @description The `id` of the message that it answers. An edit keeps the draft's own unless this is null. */
            inReplyTo?: string | null;
            /** @description Further headers, as a list or by name. */
            headers?: {
                name: string;
                value: string;
            }[] | {
                [key: string]: string;
            };
            /** @description Uploaded bytes, or parts of the account's messages, which needs `read` on those. */
            attachments?: ({
                filename: string;
                contentType: string;
                base64: string;
                /** @description Makes it an inline image, which the HTML shows as `cid:` and this. Without angle brackets. */
                cid?: string;
            } | {
                messageId: string;
                attachmentId: string;
            })[];
            /** @description Send this draft as it is, in place of all the fields above. */
            draftId?: string;
            /** @description The draft's, as it was reviewed. Required with `draftId`. */
            bodyToken?: string;
            /**
             * Format: date-time
             * @description Not before this instant. Until it goes, it can be cancelled.
             */
            sendAt?: string;
            /** @description Makes the command safe to repeat. Generated if absent. */
            clientMutationId?: string;
        };
        /**
         * Server
         * @description Where a mail server listens.
         */
        Server: {
            host: string;
            port: number;
            /**
             * @description `none` is allowed to loopback hosts only.
             * @enum {string}
             */
            security: "tls" | "starttls" | "none";
            /** @description A PEM certificate to trust for this server, in place of the system's. */
            certificate?: string;
        };
        /**
         * SettingsChange
         * @description The settings to change.
         */
        SettingsChange: {
            /** @description How often folders without push are checked. */
            pollSeconds?: number;
            /** @description How often a quiet stream gets a checkpoint. */
            heartbeatSeconds?: number;
            /** @description Older events are dropped. */
            eventRetentionDays?: number;
            /** @description The most events that are kept. */
            eventRetentionCount?: number;
            /** @description A live reader this many events behind gets a `lagged` gap. */
            maxEventLag?: number;
        };
        /**
         * SettingsChangeAssertion
         * @description An object before and after a change.
         */
        SettingsChangeAssertion: {
            id: string;
            before: components["schemas"]["SettingsState"] | null;
            after: components["schemas"]["SettingsState"] | null;
        };
        /**
         * SettingsChangedEvent
         * @description An event with the topic `settings.changed`.
         */
        SettingsChangedEvent: {
            seq: number;
            /** @constant */
            topic: "settings.changed";
            accountId: string | null;
            /** Format: date-time */
            occurredAt: string;
            payload: components["schemas"]["SettingsChangeAssertion"];
        };
        /**
         * SettingsState
         * @description The daemon's settings.
         */
        SettingsState: {
            /** @description How often folders without push are checked. */
            pollSeconds: number;
            /** @description How often a quiet stream gets a checkpoint. */
            heartbeatSeconds: number;
            /** @description Older events are dropped. */
            eventRetentionDays: number;
            /** @description The most events that are kept. */
            eventRetentionCount: number;
            /** @description A live reader this many events behind gets a `lagged` gap. */
            maxEventLag: number;
        };
        /**
         * SignInState
         * @description How an OAuth sign-in stands. It never holds a token.
         */
        SignInState: {
            id: string;
            /** @enum {string} */
            status: "pending" | "succeeded" | "failed";
            /** @description The page for the user to open. */
            url: string;
            /** @description What the user types there, in the device flow. */
            userCode: string | null;
            /** Format: date-time */
            expiresAt: string;
            /** @description The account, once there is one. */
            accountId: string | null;
            error: components["schemas"]["ApiErrorBody"] | null;
        };
        /**
         * SmartMailboxChangeAssertion
         * @description An object before and after a change.
         */
        SmartMailboxChangeAssertion: {
            id: string;
            before: components["schemas"]["SmartMailboxState"] | null;
            after: components["schemas"]["SmartMailboxState"] | null;
        };
        /**
         * SmartMailboxChangedEvent
         * @description An event with the topic `smartMailbox.changed`.
         */
        SmartMailboxChangedEvent: {
            seq: number;
            /** @constant */
            topic: "smartMailbox.changed";
            accountId: string | null;
            /** Format: date-time */
            occurredAt: string;
            payload: components["schemas"]["SmartMailboxChangeAssertion"];
        };
        /**
         * SmartMailboxState
         * @description A saved search.
         */
        SmartMailboxState: {
            id: string;
            name: string;
            query: string;
            builtIn: boolean;
        };
        /**
         * SmtpServer
         * @description Where to submit mail. Without `auth`, the account's own is used.
         */
        SmtpServer: {
            host: string;
            port: number;
            /**
             * @description `none` is allowed to loopback hosts only.
             * @enum {string}
             */
            security: "tls" | "starttls" | "none";
            /** @description A PEM certificate to trust for this server, in place of the system's. */
            certificate?: string;
            auth?: components["schemas"]["Auth"];
        };
        /**
         * Snippet
         * @description Where a message matches, as plain text in marked and unmarked segments.
         */
        Snippet: {
            messageId: string;
            subject: {
                text: string;
                match: boolean;
            }[];
            body: {
                text: string;
                match: boolean;
            }[];
        };
        /**
         * SyncCompleted
         * @description A sync pass has ended.
         */
        SyncCompleted: {
            stateTokens: {
                message: string;
                mailbox: string;
            };
        };
        /**
         * SyncCompletedEvent
         * @description An event with the topic `sync.completed`.
         */
        SyncCompletedEvent: {
            seq: number;
            /** @constant */
            topic: "sync.completed";
            accountId: string | null;
            /** Format: date-time */
            occurredAt: string;
            payload: components["schemas"]["SyncCompleted"];
        };
        /**
         * SyncScope
         * @description The mail that an account leaves on the server, and how fast it takes the rest.
         */
        SyncScope: {
            /** @description Folder paths with `/` between names. Each covers its subfolders. */
            excludeFolders?: string[];
            /**
             * Format: date
             * @description Leave out mail received before this day.
             */
            since?: string;
            /** @description The most old mail to download in 24 hours. The default is 2000 on Gmail, and no limit elsewhere. */
            dailyMegabytes?: number;
        };
        /**
         * TagUse
         * @description A tag and how many messages carry it.
         */
        TagUse: {
            name: string;
            totalMessages: number;
        };
        /**
         * TokenState
         * @description A token and its effective caveats.
         */
        TokenState: {
            id: string;
            name: string;
            /** Format: date-time */
            createdAt: string;
            actions: ("read" | "tag" | "move" | "delete" | "draft" | "send" | "manage")[];
            accountId?: string;
            mailboxId?: string;
            messageId?: string;
            /** @description Only messages that match this search exist for the token. */
            query?: string;
            /** @description Addresses and `@domains` that it may send to. Empty allows nobody. */
            recipients?: string[];
            /** Format: date-time */
            expiresAt?: string;
        };
        /**
         * WebhookFilter
         * @description The events that a webhook gets: those that pass every field given. `cause` and `query` pass only `message.changed`.
         */
        WebhookFilter: {
            topic?: ("message.changed" | "mailbox.changed" | "account.changed" | "smartMailbox.changed" | "settings.changed" | "mutation.settled" | "sync.completed")[];
            cause?: ("arrival" | "backfill" | "command" | "remote")[];
            accountId?: string;
            /** @description A search that the message matches after the change. */
            query?: string;
        };
        /**
         * WebhookState
         * @description A receiver of events, and how delivery to it stands.
         */
        WebhookState: {
            id: string;
            name: string;
            /** @description HTTPS, or HTTP to a loopback address. */
            url: string;
            filter: components["schemas"]["WebhookFilter"];
            /** @description While false, events are queued and not sent. */
            enabled: boolean;
            /** @description Why it has stopped by itself, if it has. Setting `enabled` to true resumes it under the caller's token. */
            suspended: ("token_revoked" | "token_expired" | "queue_full") | null;
            /** @description How many events wait for delivery. */
            queued: number;
            lastDeliveredAt: string | null;
            failure: {
                /** @description The event that is held up, and holds up those behind it. */
                seq: number;
                attempts: number;
                /** @description The receiver's HTTP status, if it answered. */
                status: number | null;
                message: string;
                /** Format: date-time */
                retryAt: string;
            } | null;
        };
    };
    responses: {
        /** @description An error: 400 `invalid_request`, 400 `invalid_query`, 400 `invalid_cursor`, 401 `unauthorized`, 403 `forbidden`, 403 `host_not_allowed`, 403 `origin_not_allowed`, 404 `not_found`, 409 `conflict`, 413 `too_large`, 500 `internal`, 502 `provider_auth_failed`, 502 `provider_error`, 503 `provider_unavailable`. */
        Error: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                /**
                 * @example {
                 *       "code": "not_found",
                 *       "message": "There is no such message."
                 *     }
                 */
                "application/json": components["schemas"]["ApiErrorBody"];
            };
        };
    };
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    listAccounts: {
        parameters: {
            query?: {
                /** @description Only this account. */
                accountId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "id": "a_0hpn2k4x7c0",
                     *           "name": "Work",
                     *           "email": "me@example.org",
                     *           "provider": {
                     *             "kind": "imap"
                     *           },
                     *           "status": {
                     *             "state": "idle",
                     *             "error": null,
                     *             "progress": null
                     *           }
                     *         }
                     *       ],
                     *       "seq": 1798900000000042
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["AccountState"][];
                        seq: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createAccount: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "email": "me@example.org",
                 *       "provider": {
                 *         "kind": "imap",
                 *         "imap": {
                 *           "host": "imap.example.org",
                 *           "port": 993,
                 *           "security": "tls"
                 *         },
                 *         "auth": {
                 *           "username": "me@example.org",
                 *           "password": "an app password"
                 *         }
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["NewAccount"];
            };
        };
        responses: {
            /** @description The result. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "a_0hpn2k4x7c0",
                     *       "name": "Work",
                     *       "email": "me@example.org",
                     *       "provider": {
                     *         "kind": "imap"
                     *       },
                     *       "status": {
                     *         "state": "idle",
                     *         "error": null,
                     *         "progress": null
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["AccountState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "a_0hpn2k4x7c0",
                     *       "name": "Work",
                     *       "email": "me@example.org",
                     *       "provider": {
                     *         "kind": "imap"
                     *       },
                     *       "status": {
                     *         "state": "idle",
                     *         "error": null,
                     *         "progress": null
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["AccountState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    removeAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    changeAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Work"
                 *     }
                 */
                "application/json": components["schemas"]["AccountChange"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "a_0hpn2k4x7c0",
                     *       "name": "Work",
                     *       "email": "me@example.org",
                     *       "provider": {
                     *         "kind": "imap"
                     *       },
                     *       "status": {
                     *         "state": "idle",
                     *         "error": null,
                     *         "progress": null
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["AccountState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getAccountSettings: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "enabled": true,
                     *       "provider": {
                     *         "kind": "imap",
                     *         "username": "me@example.org",
                     *         "imap": {
                     *           "host": "imap.example.org",
                     *           "port": 993,
                     *           "security": "tls"
                     *         }
                     *       },
                     *       "sync": {}
                     *     }
                     */
                    "application/json": components["schemas"]["AccountSettings"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    verifyAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "a_0hpn2k4x7c0",
                     *       "name": "Work",
                     *       "email": "me@example.org",
                     *       "provider": {
                     *         "kind": "imap"
                     *       },
                     *       "status": {
                     *         "state": "idle",
                     *         "error": null,
                     *         "progress": null
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["AccountState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    syncAccount: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "a_0hpn2k4x7c0",
                     *       "name": "Work",
                     *       "email": "me@example.org",
                     *       "provider": {
                     *         "kind": "imap"
                     *       },
                     *       "status": {
                     *         "state": "idle",
                     *         "error": null,
                     *         "progress": null
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["AccountState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    discover: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "email": "you@outlook.com"
                 *     }
                 */
                "application/json": {
                    email: string;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "source": "built-in",
                     *       "name": "Outlook.com",
                     *       "imap": {
                     *         "host": "outlook.office365.com",
                     *         "port": 993,
                     *         "security": "tls"
                     *       },
                     *       "smtp": {
                     *         "host": "smtp-mail.outlook.com",
                     *         "port": 587,
                     *         "security": "starttls"
                     *       },
                     *       "username": "you@outlook.com",
                     *       "smtpUsername": null,
                     *       "signIn": [
                     *         "oauth"
                     *       ],
                     *       "oauthServer": "microsoft",
                     *       "note": "Microsoft takes no passwords over IMAP."
                     *     }
                     */
                    "application/json": components["schemas"]["Discovery"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    startSignIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "account": {
                 *         "email": "you@outlook.com"
                 *       },
                 *       "client": {
                 *         "server": "microsoft",
                 *         "clientId": "your-client-id"
                 *       }
                 *     }
                 */
                "application/json": components["schemas"]["NewSignIn"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "0b0e7c3a-52c1-4a53-9d3e-6f1f4f6f2b10",
                     *       "status": "pending",
                     *       "url": "https://login.microsoftonline.com/common/oauth2/v2.0/authorize?response_type=code",
                     *       "userCode": null,
                     *       "expiresAt": "2026-03-02T09:45:00.000Z",
                     *       "accountId": null,
                     *       "error": null
                     *     }
                     */
                    "application/json": components["schemas"]["SignInState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getSignIn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example s_0hpn2k7e5f2 */
                signInId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "0b0e7c3a-52c1-4a53-9d3e-6f1f4f6f2b10",
                     *       "status": "succeeded",
                     *       "url": "https://login.microsoftonline.com/common/oauth2/v2.0/authorize?response_type=code",
                     *       "userCode": null,
                     *       "expiresAt": "2026-03-02T09:45:00.000Z",
                     *       "accountId": "a_0hpn2k4x7c0",
                     *       "error": null
                     *     }
                     */
                    "application/json": components["schemas"]["SignInState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    cancelSignIn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example s_0hpn2k7e5f2 */
                signInId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "0b0e7c3a-52c1-4a53-9d3e-6f1f4f6f2b10",
                     *       "status": "failed",
                     *       "url": "https://login.microsoftonline.com/common/oauth2/v2.0/authorize?response_type=code",
                     *       "userCode": null,
                     *       "expiresAt": "2026-03-02T09:45:00.000Z",
                     *       "accountId": null,
                     *       "error": {
                     *         "code": "conflict",
                     *         "message": "The sign-in was cancelled."
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["SignInState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    addSampleAccount: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "a_0hpn2k4x7c0",
                     *       "name": "Work",
                     *       "email": "me@example.org",
                     *       "provider": {
                     *         "kind": "local"
                     *       },
                     *       "status": {
                     *         "state": "idle",
                     *         "error": null,
                     *         "progress": null
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["AccountState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listMailboxes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "id": "b_0hpn2k4y1a0",
                     *           "accountId": "a_0hpn2k4x7c0",
                     *           "name": "INBOX",
                     *           "parentId": null,
                     *           "totalMessages": 1204,
                     *           "unreadMessages": 3,
                     *           "role": "inbox",
                     *           "holdsMail": true
                     *         }
                     *       ],
                     *       "seq": 1798900000000042
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["MailboxState"][];
                        seq: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createMailbox: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Receipts"
                 *     }
                 */
                "application/json": {
                    name: string;
                    /** @description Null is the top level. */
                    parentId?: string | null;
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "mailbox.create",
                     *       "entityId": "b_0hpn2k4y1a0",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteMailbox: {
        parameters: {
            query?: {
                /** @description Also delete the mail in it, for good. Needs the `delete` action. */
                deleteMessages?: boolean;
                /** @description Makes the command safe to repeat. Generated if absent. */
                clientMutationId?: string;
            };
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example b_0hpn2k4y1a0 */
                mailboxId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "mailbox.delete",
                     *       "entityId": "b_0hpn2k4y1a0",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    renameMailbox: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example b_0hpn2k4y1a0 */
                mailboxId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Old receipts"
                 *     }
                 */
                "application/json": {
                    name?: string;
                    /** @description Null is the top level. */
                    parentId?: string | null;
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "mailbox.rename",
                     *       "entityId": "b_0hpn2k4y1a0",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    appendMessages: {
        parameters: {
            query?: {
                /** @description Its flags and tags. */
                keywords?: string[];
                /** @description The present moment by default. */
                receivedAt?: string;
                /** @description Makes the command safe to repeat. Generated if absent. */
                clientMutationId?: string;
            };
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example b_0hpn2k4y1a0 */
                mailboxId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example From: me@example.org
                 *     Subject: A note
                 *
                 *     Text.
                 */
                "message/rfc822": string;
                /** @example {"base64":"U3ViamVjdDogSGkNCg0K","keywords":["$seen"]} */
                "application/x-ndjson": string;
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "append",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending",
                     *       "messages": [
                     *         {
                     *           "id": "m_0hpn2k5b9z4",
                     *           "isNew": true
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["AppendResult"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listMessages: {
        parameters: {
            query?: {
                /** @description Only this mailbox. */
                mailboxId?: string;
                /** @description Only this message. */
                messageId?: string;
                /** @description A search, in the search language. */
                q?: string;
                /** @description Rows in the page; 50 by default. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description `date` by default, which is `receivedAt`. `relevance` needs `q`. */
                sort?: "date" | "from" | "subject" | "size" | "relevance";
                /** @description `desc` by default. */
                order?: "asc" | "desc";
                /** @description Also count all rows in scope. */
                total?: boolean;
                /** @description Also show where each row matches. */
                snippets?: boolean;
            };
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "scope": {
                     *         "accountId": "a_0hpn2k4x7c0",
                     *         "mailboxId": "b_0hpn2k4y1a0",
                     *         "messageId": null,
                     *         "smartMailboxId": null,
                     *         "q": null,
                     *         "sort": "date",
                     *         "order": "desc",
                     *         "kind": "mailbox"
                     *       },
                     *       "items": [
                     *         {
                     *           "id": "m_0hpn2k5b9z4",
                     *           "accountId": "a_0hpn2k4x7c0",
                     *           "mailboxIds": [
                     *             "b_0hpn2k4y1a0"
                     *           ],
                     *           "keywords": [
                     *             "$flagged"
                     *           ],
                     *           "subject": "Invoice for December",
                     *           "from": {
                     *             "name": "Billing",
                     *             "email": "billing@example.com"
                     *           },
                     *           "to": [
                     *             {
                     *               "name": null,
                     *               "email": "me@example.org"
                     *             }
                     *           ],
                     *           "cc": [],
                     *           "receivedAt": "2027-01-02T09:30:00.000Z",
                     *           "sentAt": "2027-01-02T09:30:00.000Z",
                     *           "preview": "Your invoice is attached.",
                     *           "size": 48211,
                     *           "hasAttachment": true,
                     *           "conversation": {
                     *             "conversationId": "c_0hpn2k5b9z5",
                     *             "conversationToken": "hpn2k5b9z6"
                     *           },
                     *           "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *           "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w"
                     *         }
                     *       ],
                     *       "seq": 1798900000000042,
                     *       "nextCursor": null,
                     *       "complete": true
                     *     }
                     */
                    "application/json": components["schemas"]["MessagePage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "m_0hpn2k5b9z4",
                     *       "accountId": "a_0hpn2k4x7c0",
                     *       "mailboxIds": [
                     *         "b_0hpn2k4y1a0"
                     *       ],
                     *       "keywords": [
                     *         "$flagged"
                     *       ],
                     *       "subject": "Invoice for December",
                     *       "from": {
                     *         "name": "Billing",
                     *         "email": "billing@example.com"
                     *       },
                     *       "to": [
                     *         {
                     *           "name": null,
                     *           "email": "me@example.org"
                     *         }
                     *       ],
                     *       "cc": [],
                     *       "receivedAt": "2027-01-02T09:30:00.000Z",
                     *       "sentAt": "2027-01-02T09:30:00.000Z",
                     *       "preview": "Your invoice is attached.",
                     *       "size": 48211,
                     *       "hasAttachment": true,
                     *       "conversation": {
                     *         "conversationId": "c_0hpn2k5b9z5",
                     *         "conversationToken": "hpn2k5b9z6"
                     *       },
                     *       "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *       "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w",
                     *       "internetMessageId": "<december@example.com>",
                     *       "replyTo": [],
                     *       "bcc": [],
                     *       "headers": [
                     *         {
                     *           "name": "Subject",
                     *           "value": "Invoice for December"
                     *         }
                     *       ],
                     *       "body": {
                     *         "text": "Your invoice is attached.",
                     *         "html": "<p>Your invoice is attached.</p>"
                     *       },
                     *       "attachments": [
                     *         {
                     *           "id": "1",
                     *           "filename": "invoice.pdf",
                     *           "contentType": "application/pdf",
                     *           "size": 34120,
                     *           "inline": false,
                     *           "contentId": null
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["MessageDetailState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getMessageReading: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "message": {
                     *         "id": "m_0hpn2k5b9z4",
                     *         "accountId": "a_0hpn2k4x7c0",
                     *         "mailboxIds": [
                     *           "b_0hpn2k4y1a0"
                     *         ],
                     *         "keywords": [
                     *           "$flagged"
                     *         ],
                     *         "subject": "Invoice for December",
                     *         "from": {
                     *           "name": "Billing",
                     *           "email": "billing@example.com"
                     *         },
                     *         "to": [
                     *           {
                     *             "name": null,
                     *             "email": "me@example.org"
                     *           }
                     *         ],
                     *         "cc": [],
                     *         "receivedAt": "2027-01-02T09:30:00.000Z",
                     *         "sentAt": "2027-01-02T09:30:00.000Z",
                     *         "preview": "Your invoice is attached.",
                     *         "size": 48211,
                     *         "hasAttachment": true,
                     *         "conversation": {
                     *           "conversationId": "c_0hpn2k5b9z5",
                     *           "conversationToken": "hpn2k5b9z6"
                     *         },
                     *         "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *         "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w"
                     *       },
                     *       "text": "Your invoice is attached.",
                     *       "attachments": [
                     *         {
                     *           "id": "1",
                     *           "filename": "invoice.pdf",
                     *           "contentType": "application/pdf",
                     *           "size": 34120,
                     *           "inline": false,
                     *           "contentId": null
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["MessageReading"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getRawMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example Subject: Invoice for December
                     *
                     *     Your invoice is attached.
                     */
                    "message/rfc822": string;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getAttachment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
                /** @example 1 */
                attachmentId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /** @example %PDF-1.7 */
                    "application/octet-stream": string;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    search: {
        parameters: {
            query?: {
                /** @description A search, in the search language. */
                q?: string;
                /** @description Only this account. */
                accountId?: string;
                /** @description Only this mailbox. */
                mailboxId?: string;
                /** @description Only this message. */
                messageId?: string;
                /** @description Rows in the page; 50 by default. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description `date` by default, which is `receivedAt`. `relevance` needs `q`. */
                sort?: "date" | "from" | "subject" | "size" | "relevance";
                /** @description `desc` by default. */
                order?: "asc" | "desc";
                /** @description Also count all rows in scope. */
                total?: boolean;
                /** @description Also show where each row matches. */
                snippets?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "scope": {
                     *         "accountId": null,
                     *         "mailboxId": null,
                     *         "messageId": null,
                     *         "smartMailboxId": null,
                     *         "q": "invoice",
                     *         "sort": "date",
                     *         "order": "desc",
                     *         "kind": "search"
                     *       },
                     *       "items": [
                     *         {
                     *           "id": "m_0hpn2k5b9z4",
                     *           "accountId": "a_0hpn2k4x7c0",
                     *           "mailboxIds": [
                     *             "b_0hpn2k4y1a0"
                     *           ],
                     *           "keywords": [
                     *             "$flagged"
                     *           ],
                     *           "subject": "Invoice for December",
                     *           "from": {
                     *             "name": "Billing",
                     *             "email": "billing@example.com"
                     *           },
                     *           "to": [
                     *             {
                     *               "name": null,
                     *               "email": "me@example.org"
                     *             }
                     *           ],
                     *           "cc": [],
                     *           "receivedAt": "2027-01-02T09:30:00.000Z",
                     *           "sentAt": "2027-01-02T09:30:00.000Z",
                     *           "preview": "Your invoice is attached.",
                     *           "size": 48211,
                     *           "hasAttachment": true,
                     *           "conversation": {
                     *             "conversationId": "c_0hpn2k5b9z5",
                     *             "conversationToken": "hpn2k5b9z6"
                     *           },
                     *           "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *           "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w"
                     *         }
                     *       ],
                     *       "seq": 1798900000000042,
                     *       "nextCursor": null,
                     *       "complete": true
                     *     }
                     */
                    "application/json": components["schemas"]["MessagePage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTags: {
        parameters: {
            query?: {
                /** @description Only this account. */
                accountId?: string;
                /** @description Only this mailbox. */
                mailboxId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "name": "to do",
                     *           "totalMessages": 4
                     *         }
                     *       ],
                     *       "seq": 1798900000000042
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["TagUse"][];
                        seq: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    completeAddress: {
        parameters: {
            query?: {
                /** @description The start of a name or an address. */
                q?: string;
                /** @description Only this account. */
                accountId?: string;
                /** @description 10 by default. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "name": "Billing",
                     *           "email": "billing@example.com"
                     *         }
                     *       ],
                     *       "seq": 1798900000000042
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["Address"][];
                        seq: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listConversations: {
        parameters: {
            query?: {
                /** @description Only this account. */
                accountId?: string;
                /** @description Only this mailbox. */
                mailboxId?: string;
                /** @description Only this smart mailbox. */
                smartMailboxId?: string;
                /** @description A search, in the search language. */
                q?: string;
                /** @description Rows in the page; 50 by default. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description `date` by default, which is `receivedAt`. `relevance` needs `q`. */
                sort?: "date" | "from" | "subject" | "size" | "relevance";
                /** @description `desc` by default. */
                order?: "asc" | "desc";
                /** @description Also count all rows in scope. */
                total?: boolean;
                /** @description Also show where each row matches. */
                snippets?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "scope": {
                     *         "accountId": null,
                     *         "mailboxId": "b_0hpn2k4y1a0",
                     *         "messageId": null,
                     *         "smartMailboxId": null,
                     *         "q": null,
                     *         "sort": "date",
                     *         "order": "desc",
                     *         "kind": "conversations"
                     *       },
                     *       "items": [
                     *         {
                     *           "conversationId": "c_0hpn2k5b9z5",
                     *           "conversationToken": "hpn2k5b9z6",
                     *           "accountId": "a_0hpn2k4x7c0",
                     *           "subject": "Invoice for December",
                     *           "participants": [
                     *             {
                     *               "name": "Billing",
                     *               "email": "billing@example.com"
                     *             }
                     *           ],
                     *           "messageCount": 1,
                     *           "unreadCount": 1,
                     *           "keywords": [
                     *             "$flagged"
                     *           ],
                     *           "latest": {
                     *             "id": "m_0hpn2k5b9z4",
                     *             "accountId": "a_0hpn2k4x7c0",
                     *             "mailboxIds": [
                     *               "b_0hpn2k4y1a0"
                     *             ],
                     *             "keywords": [
                     *               "$flagged"
                     *             ],
                     *             "subject": "Invoice for December",
                     *             "from": {
                     *               "name": "Billing",
                     *               "email": "billing@example.com"
                     *             },
                     *             "to": [
                     *               {
                     *                 "name": null,
                     *                 "email": "me@example.org"
                     *               }
                     *             ],
                     *             "cc": [],
                     *             "receivedAt": "2027-01-02T09:30:00.000Z",
                     *             "sentAt": "2027-01-02T09:30:00.000Z",
                     *             "preview": "Your invoice is attached.",
                     *             "size": 48211,
                     *             "hasAttachment": true,
                     *             "conversation": {
                     *               "conversationId": "c_0hpn2k5b9z5",
                     *               "conversationToken": "hpn2k5b9z6"
                     *             },
                     *             "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *             "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w"
                     *           }
                     *         }
                     *       ],
                     *       "seq": 1798900000000042,
                     *       "nextCursor": null,
                     *       "complete": true,
                     *       "placedAt": [
                     *         "2027-01-02T09:30:00.000Z"
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["ConversationPage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getConversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example c_0hpn2k5b9z5 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "conversationId": "c_0hpn2k5b9z5",
                     *       "conversationToken": "hpn2k5b9z6",
                     *       "accountId": "a_0hpn2k4x7c0",
                     *       "subject": "Invoice for December",
                     *       "participants": [
                     *         {
                     *           "name": "Billing",
                     *           "email": "billing@example.com"
                     *         }
                     *       ],
                     *       "messageCount": 1,
                     *       "unreadCount": 1,
                     *       "keywords": [
                     *         "$flagged"
                     *       ],
                     *       "latest": {
                     *         "id": "m_0hpn2k5b9z4",
                     *         "accountId": "a_0hpn2k4x7c0",
                     *         "mailboxIds": [
                     *           "b_0hpn2k4y1a0"
                     *         ],
                     *         "keywords": [
                     *           "$flagged"
                     *         ],
                     *         "subject": "Invoice for December",
                     *         "from": {
                     *           "name": "Billing",
                     *           "email": "billing@example.com"
                     *         },
                     *         "to": [
                     *           {
                     *             "name": null,
                     *             "email": "me@example.org"
                     *           }
                     *         ],
                     *         "cc": [],
                     *         "receivedAt": "2027-01-02T09:30:00.000Z",
                     *         "sentAt": "2027-01-02T09:30:00.000Z",
                     *         "preview": "Your invoice is attached.",
                     *         "size": 48211,
                     *         "hasAttachment": true,
                     *         "conversation": {
                     *           "conversationId": "c_0hpn2k5b9z5",
                     *           "conversationToken": "hpn2k5b9z6"
                     *         },
                     *         "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *         "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w"
                     *       },
                     *       "messages": [
                     *         {
                     *           "id": "m_0hpn2k5b9z4",
                     *           "accountId": "a_0hpn2k4x7c0",
                     *           "mailboxIds": [
                     *             "b_0hpn2k4y1a0"
                     *           ],
                     *           "keywords": [
                     *             "$flagged"
                     *           ],
                     *           "subject": "Invoice for December",
                     *           "from": {
                     *             "name": "Billing",
                     *             "email": "billing@example.com"
                     *           },
                     *           "to": [
                     *             {
                     *               "name": null,
                     *               "email": "me@example.org"
                     *             }
                     *           ],
                     *           "cc": [],
                     *           "receivedAt": "2027-01-02T09:30:00.000Z",
                     *           "sentAt": "2027-01-02T09:30:00.000Z",
                     *           "preview": "Your invoice is attached.",
                     *           "size": 48211,
                     *           "hasAttachment": true,
                     *           "conversation": {
                     *             "conversationId": "c_0hpn2k5b9z5",
                     *             "conversationToken": "hpn2k5b9z6"
                     *           },
                     *           "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *           "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w"
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": components["schemas"]["ConversationView"];
                };
            };
            /** @description It still matches `If-None-Match`. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    getConversationEnvelope: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example c_0hpn2k5b9z5 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "conversationId": "c_0hpn2k5b9z5",
                     *       "conversationToken": "hpn2k5b9z6",
                     *       "accountId": "a_0hpn2k4x7c0",
                     *       "subject": "Invoice for December",
                     *       "participants": [
                     *         {
                     *           "name": "Billing",
                     *           "email": "billing@example.com"
                     *         }
                     *       ],
                     *       "messageCount": 1,
                     *       "unreadCount": 1,
                     *       "keywords": [
                     *         "$flagged"
                     *       ],
                     *       "latest": {
                     *         "id": "m_0hpn2k5b9z4",
                     *         "accountId": "a_0hpn2k4x7c0",
                     *         "mailboxIds": [
                     *           "b_0hpn2k4y1a0"
                     *         ],
                     *         "keywords": [
                     *           "$flagged"
                     *         ],
                     *         "subject": "Invoice for December",
                     *         "from": {
                     *           "name": "Billing",
                     *           "email": "billing@example.com"
                     *         },
                     *         "to": [
                     *           {
                     *             "name": null,
                     *             "email": "me@example.org"
                     *           }
                     *         ],
                     *         "cc": [],
                     *         "receivedAt": "2027-01-02T09:30:00.000Z",
                     *         "sentAt": "2027-01-02T09:30:00.000Z",
                     *         "preview": "Your invoice is attached.",
                     *         "size": 48211,
                     *         "hasAttachment": true,
                     *         "conversation": {
                     *           "conversationId": "c_0hpn2k5b9z5",
                     *           "conversationToken": "hpn2k5b9z6"
                     *         },
                     *         "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *         "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w"
                     *       }
                     *     }
                     */
                    "application/json": components["schemas"]["ConversationEnvelope"];
                };
            };
            /** @description It still matches `If-None-Match`. */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    listSmartMailboxes: {
        parameters: {
            query?: {
                /** @description Only this account. */
                accountId?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "id": "s_0hpn2k6c3d8",
                     *           "name": "Invoices",
                     *           "query": "invoice has:attachment",
                     *           "builtIn": false,
                     *           "unreadMessages": 1
                     *         }
                     *       ],
                     *       "seq": 1798900000000042
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["CountedSmartMailbox"][];
                        seq: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createSmartMailbox: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Invoices",
                 *       "query": "invoice has:attachment"
                 *     }
                 */
                "application/json": {
                    name: string;
                    query: string;
                };
            };
        };
        responses: {
            /** @description The result. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "s_0hpn2k6c3d8",
                     *       "name": "Invoices",
                     *       "query": "invoice has:attachment",
                     *       "builtIn": false
                     *     }
                     */
                    "application/json": components["schemas"]["SmartMailboxState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getSmartMailbox: {
        parameters: {
            query?: {
                /** @description Only this account. */
                accountId?: string;
            };
            header?: never;
            path: {
                /** @example s_0hpn2k6c3d8 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "s_0hpn2k6c3d8",
                     *       "name": "Invoices",
                     *       "query": "invoice has:attachment",
                     *       "builtIn": false,
                     *       "unreadMessages": 1
                     *     }
                     */
                    "application/json": components["schemas"]["CountedSmartMailbox"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    removeSmartMailbox: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example s_0hpn2k6c3d8 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    changeSmartMailbox: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example s_0hpn2k6c3d8 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Invoices"
                 *     }
                 */
                "application/json": {
                    name?: string;
                    query?: string;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "s_0hpn2k6c3d8",
                     *       "name": "Invoices",
                     *       "query": "invoice has:attachment",
                     *       "builtIn": false
                     *     }
                     */
                    "application/json": components["schemas"]["SmartMailboxState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listSmartMailboxMessages: {
        parameters: {
            query?: {
                /** @description Only this account. */
                accountId?: string;
                /** @description A search, in the search language. */
                q?: string;
                /** @description Rows in the page; 50 by default. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description `date` by default, which is `receivedAt`. `relevance` needs `q`. */
                sort?: "date" | "from" | "subject" | "size" | "relevance";
                /** @description `desc` by default. */
                order?: "asc" | "desc";
                /** @description Also count all rows in scope. */
                total?: boolean;
                /** @description Also show where each row matches. */
                snippets?: boolean;
            };
            header?: never;
            path: {
                /** @example s_0hpn2k6c3d8 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "scope": {
                     *         "accountId": null,
                     *         "mailboxId": null,
                     *         "messageId": null,
                     *         "smartMailboxId": "s_0hpn2k6c3d8",
                     *         "q": null,
                     *         "sort": "date",
                     *         "order": "desc",
                     *         "kind": "smartMailbox"
                     *       },
                     *       "items": [
                     *         {
                     *           "id": "m_0hpn2k5b9z4",
                     *           "accountId": "a_0hpn2k4x7c0",
                     *           "mailboxIds": [
                     *             "b_0hpn2k4y1a0"
                     *           ],
                     *           "keywords": [
                     *             "$flagged"
                     *           ],
                     *           "subject": "Invoice for December",
                     *           "from": {
                     *             "name": "Billing",
                     *             "email": "billing@example.com"
                     *           },
                     *           "to": [
                     *             {
                     *               "name": null,
                     *               "email": "me@example.org"
                     *             }
                     *           ],
                     *           "cc": [],
                     *           "receivedAt": "2027-01-02T09:30:00.000Z",
                     *           "sentAt": "2027-01-02T09:30:00.000Z",
                     *           "preview": "Your invoice is attached.",
                     *           "size": 48211,
                     *           "hasAttachment": true,
                     *           "conversation": {
                     *             "conversationId": "c_0hpn2k5b9z5",
                     *             "conversationToken": "hpn2k5b9z6"
                     *           },
                     *           "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *           "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w"
                     *         }
                     *       ],
                     *       "seq": 1798900000000042,
                     *       "nextCursor": null,
                     *       "complete": true
                     *     }
                     */
                    "application/json": components["schemas"]["MessagePage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    changeKeywords: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "add": [
                 *         "$seen",
                 *         "to do"
                 *       ]
                 *     }
                 */
                "application/json": {
                    add?: string[];
                    remove?: string[];
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "keywords",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    bulkChangeKeywords: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "add": [
                 *         "$seen",
                 *         "to do"
                 *       ],
                 *       "messageIds": [
                 *         "m_0hpn2k5b9z4"
                 *       ]
                 *     }
                 */
                "application/json": {
                    add?: string[];
                    remove?: string[];
                    messageIds?: string[];
                    conversationIds?: string[];
                    /** @description All messages that match this search. Needs the `read` action too. */
                    q?: string;
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "keywords",
                     *       "entityId": null,
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    moveMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "toMailboxId": "b_0hpn2k4y1a0"
                 *     }
                 */
                "application/json": {
                    toMailboxId: string;
                    /** @description Only the copy in this mailbox. Needed where the message has copies in several folders. */
                    fromMailboxId?: string;
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "move",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    bulkMove: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "toMailboxId": "b_0hpn2k4y1a0",
                 *       "messageIds": [
                 *         "m_0hpn2k5b9z4"
                 *       ]
                 *     }
                 */
                "application/json": {
                    toMailboxId: string;
                    /** @description Only the copy in this mailbox. Needed where the message has copies in several folders. */
                    fromMailboxId?: string;
                    messageIds?: string[];
                    conversationIds?: string[];
                    /** @description All messages that match this search. Needs the `read` action too. */
                    q?: string;
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "move",
                     *       "entityId": null,
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    changeMailboxes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "add": [
                 *         "b_0hpn2k4y1a0"
                 *       ]
                 *     }
                 */
                "application/json": {
                    add?: string[];
                    remove?: string[];
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "mailboxes",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    bulkChangeMailboxes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "add": [
                 *         "b_0hpn2k4y1a0"
                 *       ],
                 *       "messageIds": [
                 *         "m_0hpn2k5b9z4"
                 *       ]
                 *     }
                 */
                "application/json": {
                    add?: string[];
                    remove?: string[];
                    messageIds?: string[];
                    conversationIds?: string[];
                    /** @description All messages that match this search. Needs the `read` action too. */
                    q?: string;
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "mailboxes",
                     *       "entityId": null,
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    destroyMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "fromMailboxId": "b_0hpn2k4y1a0"
                 *     }
                 */
                "application/json": {
                    /** @description Only the copy in this mailbox. Needed where the message has copies in several folders. */
                    fromMailboxId?: string;
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "destroy",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    bulkDestroy: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "fromMailboxId": "b_0hpn2k4y1a0",
                 *       "messageIds": [
                 *         "m_0hpn2k5b9z4"
                 *       ]
                 *     }
                 */
                "application/json": {
                    /** @description Only the copy in this mailbox. Needed where the message has copies in several folders. */
                    fromMailboxId?: string;
                    messageIds?: string[];
                    conversationIds?: string[];
                    /** @description All messages that match this search. Needs the `read` action too. */
                    q?: string;
                    /** @description Makes the command safe to repeat. Generated if absent. */
                    clientMutationId?: string;
                };
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "destroy",
                     *       "entityId": null,
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listIdentities: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "id": "i_0hpn2k4x7c0",
                     *           "email": "me@example.org",
                     *           "name": "Support",
                     *           "signature": null
                     *         }
                     *       ],
                     *       "seq": 1798900000000042
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["Identity"][];
                        seq: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createIdentity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "email": "me@example.org",
                 *       "name": "Support"
                 *     }
                 */
                "application/json": {
                    email: string;
                    /** @description The name that recipients see. */
                    name?: string | null;
                    /** @description Plain text for a client to put below new mail. */
                    signature?: string | null;
                };
            };
        };
        responses: {
            /** @description The result. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "i_0hpn2k4x7c0",
                     *       "email": "me@example.org",
                     *       "name": "Support",
                     *       "signature": null
                     *     }
                     */
                    "application/json": components["schemas"]["Identity"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    removeIdentity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example i_0hpn2k7e5f2 */
                identityId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    changeIdentity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example i_0hpn2k7e5f2 */
                identityId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Support"
                 *     }
                 */
                "application/json": {
                    email?: string;
                    /** @description The name that recipients see. */
                    name?: string | null;
                    /** @description Plain text for a client to put below new mail. */
                    signature?: string | null;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "i_0hpn2k4x7c0",
                     *       "email": "me@example.org",
                     *       "name": "Support",
                     *       "signature": null
                     *     }
                     */
                    "application/json": components["schemas"]["Identity"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getReplyContext: {
        parameters: {
            query?: {
                /** @description `reply` by default. */
                mode?: "reply" | "reply-all" | "forward";
            };
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "to": [
                     *         {
                     *           "name": "Billing",
                     *           "email": "billing@example.com"
                     *         }
                     *       ],
                     *       "subject": "Re: Invoice for December",
                     *       "text": "\n\nOn Sat, 02 Jan 2027 09:30 UTC, Billing <billing@example.com> wrote:\n> Your invoice is attached.\n",
                     *       "inReplyTo": "m_0hpn2k5b9z4",
                     *       "identityId": "i_0hpn2k4x7c0",
                     *       "cc": [],
                     *       "html": null,
                     *       "headers": [
                     *         {
                     *           "name": "In-Reply-To",
                     *           "value": "<december@example.com>"
                     *         },
                     *         {
                     *           "name": "References",
                     *           "value": "<december@example.com>"
                     *         }
                     *       ],
                     *       "attachments": []
                     *     }
                     */
                    "application/json": components["schemas"]["ReplyContext"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createDraft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "to": [
                 *         {
                 *           "name": "Billing",
                 *           "email": "billing@example.com"
                 *         }
                 *       ],
                 *       "subject": "Re: Invoice for December",
                 *       "text": "Paid today.",
                 *       "inReplyTo": "m_0hpn2k5b9z4"
                 *     }
                 */
                "application/json": components["schemas"]["Draft"];
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "draft.create",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    updateDraft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "to": [
                 *         {
                 *           "name": "Billing",
                 *           "email": "billing@example.com"
                 *         }
                 *       ],
                 *       "subject": "Re: Invoice for December",
                 *       "text": "Paid today.",
                 *       "inReplyTo": "m_0hpn2k5b9z4"
                 *     }
                 */
                "application/json": components["schemas"]["Draft"];
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "draft.update",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    deleteDraft: {
        parameters: {
            query?: {
                /** @description Makes the command safe to repeat. Generated if absent. */
                clientMutationId?: string;
            };
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "draft.delete",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    sendMessage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "to": [
                 *         {
                 *           "name": "Billing",
                 *           "email": "billing@example.com"
                 *         }
                 *       ],
                 *       "subject": "Re: Invoice for December",
                 *       "text": "Paid today.",
                 *       "inReplyTo": "m_0hpn2k5b9z4"
                 *     }
                 */
                "application/json": components["schemas"]["Send"];
            };
        };
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "send",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending",
                     *       "sendAt": null
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    unsubscribe: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example m_0hpn2k5b9z4 */
                messageId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    listMutations: {
        parameters: {
            query?: {
                /** @description Only those with this status. */
                status?: "pending" | "confirmed" | "failed" | "cancelled" | "uncertain";
                /** @description Only those of this kind, such as `send`. */
                kind?: string;
                /** @description Rows in the page; 50 by default. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "clientMutationId": "triage-17",
                     *           "kind": "move",
                     *           "entityId": "m_0hpn2k5b9z4",
                     *           "appliedSeq": 1798900000000042,
                     *           "settledSeq": null,
                     *           "error": null,
                     *           "failures": [],
                     *           "status": "pending"
                     *         }
                     *       ],
                     *       "seq": 1798900000000042,
                     *       "nextCursor": null
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["MutationState"][];
                        seq: number;
                        nextCursor: string | null;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getMutation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example triage-17 */
                clientMutationId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "move",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": 1798900000000043,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "confirmed"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    cancelMutation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example triage-17 */
                clientMutationId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "move",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": 1798900000000046,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "cancelled"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    retryMutation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example a_0hpn2k4x7c0 */
                accountId: string;
                /** @example triage-17 */
                clientMutationId: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "clientMutationId": "triage-17",
                     *       "kind": "move",
                     *       "entityId": "m_0hpn2k5b9z4",
                     *       "appliedSeq": 1798900000000042,
                     *       "settledSeq": null,
                     *       "error": null,
                     *       "failures": [],
                     *       "status": "pending"
                     *     }
                     */
                    "application/json": components["schemas"]["MutationState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    streamEvents: {
        parameters: {
            query?: {
                /** @description `live` by default. */
                mode?: "live" | "catch-up" | "snapshot";
                /** @description Go on from here; 0 is the start of the log. `Last-Event-ID` takes its place. */
                afterSeq?: number;
                /** @description What a snapshot holds. */
                objectType?: "message" | "mailbox";
                /** @description Only this account. */
                accountId?: string;
                /** @description Only this mailbox. */
                mailboxId?: string;
                /** @description Only this message. */
                messageId?: string;
                /** @description Only these topics, separated by commas. */
                topic?: ("message.changed" | "mailbox.changed" | "account.changed" | "smartMailbox.changed" | "settings.changed" | "mutation.settled" | "sync.completed")[];
                /** @description Only message assertions with one of these causes, separated by commas. */
                cause?: ("arrival" | "backfill" | "command" | "remote")[];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example event: checkpoint
                     *     data: {"seq":1798900000000042}
                     */
                    "text/event-stream": string;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listRules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "id": "r_0hpn2k6c3d9",
                     *           "name": "Receipts",
                     *           "query": "subject:receipt",
                     *           "actions": {
                     *             "addKeywords": [
                     *               "receipts"
                     *             ],
                     *             "moveTo": "archive"
                     *           },
                     *           "accountId": null,
                     *           "enabled": true,
                     *           "suspended": null,
                     *           "matches": 12,
                     *           "lastMatchAt": "2027-01-02T09:30:00.000Z",
                     *           "error": null
                     *         }
                     *       ],
                     *       "seq": 1798900000000042
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["RuleState"][];
                        seq: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createRule: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Receipts",
                 *       "query": "subject:receipt",
                 *       "actions": {
                 *         "addKeywords": [
                 *           "receipts"
                 *         ],
                 *         "moveTo": "archive"
                 *       }
                 *     }
                 */
                "application/json": {
                    name: string;
                    /** @description The mail that it is for, in the search language. */
                    query: string;
                    actions: components["schemas"]["RuleActions"];
                    /** @description Null for every account. */
                    accountId?: string | null;
                    enabled?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "r_0hpn2k6c3d9",
                     *       "name": "Receipts",
                     *       "query": "subject:receipt",
                     *       "actions": {
                     *         "addKeywords": [
                     *           "receipts"
                     *         ],
                     *         "moveTo": "archive"
                     *       },
                     *       "accountId": null,
                     *       "enabled": true,
                     *       "suspended": null,
                     *       "matches": 12,
                     *       "lastMatchAt": "2027-01-02T09:30:00.000Z",
                     *       "error": null
                     *     }
                     */
                    "application/json": components["schemas"]["RuleState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example r_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "r_0hpn2k6c3d9",
                     *       "name": "Receipts",
                     *       "query": "subject:receipt",
                     *       "actions": {
                     *         "addKeywords": [
                     *           "receipts"
                     *         ],
                     *         "moveTo": "archive"
                     *       },
                     *       "accountId": null,
                     *       "enabled": true,
                     *       "suspended": null,
                     *       "matches": 12,
                     *       "lastMatchAt": "2027-01-02T09:30:00.000Z",
                     *       "error": null
                     *     }
                     */
                    "application/json": components["schemas"]["RuleState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    removeRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example r_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    changeRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example r_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "enabled": false
                 *     }
                 */
                "application/json": {
                    name?: string;
                    /** @description The mail that it is for, in the search language. */
                    query?: string;
                    actions?: components["schemas"]["RuleActions"];
                    /** @description Null for every account. */
                    accountId?: string | null;
                    enabled?: boolean;
                    /** @description Its new place in the order, from 0. */
                    position?: number;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "r_0hpn2k6c3d9",
                     *       "name": "Receipts",
                     *       "query": "subject:receipt",
                     *       "actions": {
                     *         "addKeywords": [
                     *           "receipts"
                     *         ],
                     *         "moveTo": "archive"
                     *       },
                     *       "accountId": null,
                     *       "enabled": true,
                     *       "suspended": null,
                     *       "matches": 12,
                     *       "lastMatchAt": "2027-01-02T09:30:00.000Z",
                     *       "error": null
                     *     }
                     */
                    "application/json": components["schemas"]["RuleState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    previewRule: {
        parameters: {
            query?: {
                /** @description Rows in the page; 50 by default. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
                /** @description Also count all matches. */
                total?: boolean;
            };
            header?: never;
            path: {
                /** @example r_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "scope": {
                     *         "accountId": null,
                     *         "mailboxId": null,
                     *         "messageId": null,
                     *         "smartMailboxId": null,
                     *         "q": "subject:receipt",
                     *         "sort": "date",
                     *         "order": "desc",
                     *         "kind": "search"
                     *       },
                     *       "items": [
                     *         {
                     *           "id": "m_0hpn2k5b9z4",
                     *           "accountId": "a_0hpn2k4x7c0",
                     *           "mailboxIds": [
                     *             "b_0hpn2k4y1a0"
                     *           ],
                     *           "keywords": [
                     *             "$flagged"
                     *           ],
                     *           "subject": "Invoice for December",
                     *           "from": {
                     *             "name": "Billing",
                     *             "email": "billing@example.com"
                     *           },
                     *           "to": [
                     *             {
                     *               "name": null,
                     *               "email": "me@example.org"
                     *             }
                     *           ],
                     *           "cc": [],
                     *           "receivedAt": "2027-01-02T09:30:00.000Z",
                     *           "sentAt": "2027-01-02T09:30:00.000Z",
                     *           "preview": "Your invoice is attached.",
                     *           "size": 48211,
                     *           "hasAttachment": true,
                     *           "conversation": {
                     *             "conversationId": "c_0hpn2k5b9z5",
                     *             "conversationToken": "hpn2k5b9z6"
                     *           },
                     *           "bodyToken": "Zk3v0cQ1mX8yT2pLw9aB4g",
                     *           "attachmentToken": "Qe7r5sN2dH6uJ1oVx0cK8w"
                     *         }
                     *       ],
                     *       "seq": 1798900000000042,
                     *       "nextCursor": null,
                     *       "complete": true
                     *     }
                     */
                    "application/json": components["schemas"]["MessagePage"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    applyRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example r_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "accountId": "a_0hpn2k4x7c0",
                     *           "mutation": {
                     *             "clientMutationId": "triage-17",
                     *             "kind": "move",
                     *             "entityId": null,
                     *             "appliedSeq": 1798900000000042,
                     *             "settledSeq": null,
                     *             "error": null,
                     *             "failures": [],
                     *             "status": "pending"
                     *           }
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": {
                        items: {
                            accountId: string;
                            mutation: components["schemas"]["MutationState"];
                        }[];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listWebhooks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "id": "w_0hpn2k6c3da",
                     *           "name": "New mail",
                     *           "url": "https://hooks.example.org/mail",
                     *           "filter": {
                     *             "cause": [
                     *               "arrival"
                     *             ]
                     *           },
                     *           "enabled": true,
                     *           "suspended": null,
                     *           "queued": 0,
                     *           "lastDeliveredAt": "2027-01-02T09:30:00.000Z",
                     *           "failure": null
                     *         }
                     *       ],
                     *       "seq": 1798900000000042
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["WebhookState"][];
                        seq: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    createWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "New mail",
                 *       "url": "https://hooks.example.org/mail",
                 *       "filter": {
                 *         "cause": [
                 *           "arrival"
                 *         ]
                 *       }
                 *     }
                 */
                "application/json": {
                    name?: string;
                    /** @description HTTPS, or HTTP to a loopback address. */
                    url: string;
                    filter?: components["schemas"]["WebhookFilter"];
                    /** @description While false, events are queued and not sent. */
                    enabled?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "w_0hpn2k6c3da",
                     *       "name": "New mail",
                     *       "url": "https://hooks.example.org/mail",
                     *       "filter": {
                     *         "cause": [
                     *           "arrival"
                     *         ]
                     *       },
                     *       "enabled": true,
                     *       "suspended": null,
                     *       "queued": 0,
                     *       "lastDeliveredAt": "2027-01-02T09:30:00.000Z",
                     *       "failure": null,
                     *       "secret": "whsec_ZXhhbXBsZSBvbmx5LCBub3QgYSByZWFsIHNlY3JldA=="
                     *     }
                     */
                    "application/json": components["schemas"]["CreatedWebhook"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example w_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "w_0hpn2k6c3da",
                     *       "name": "New mail",
                     *       "url": "https://hooks.example.org/mail",
                     *       "filter": {
                     *         "cause": [
                     *           "arrival"
                     *         ]
                     *       },
                     *       "enabled": true,
                     *       "suspended": null,
                     *       "queued": 0,
                     *       "lastDeliveredAt": "2027-01-02T09:30:00.000Z",
                     *       "failure": null
                     *     }
                     */
                    "application/json": components["schemas"]["WebhookState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    removeWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example w_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    changeWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example w_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "enabled": false
                 *     }
                 */
                "application/json": {
                    name?: string;
                    /** @description HTTPS, or HTTP to a loopback address. */
                    url?: string;
                    filter?: components["schemas"]["WebhookFilter"];
                    /** @description While false, events are queued and not sent. */
                    enabled?: boolean;
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "w_0hpn2k6c3da",
                     *       "name": "New mail",
                     *       "url": "https://hooks.example.org/mail",
                     *       "filter": {
                     *         "cause": [
                     *           "arrival"
                     *         ]
                     *       },
                     *       "enabled": true,
                     *       "suspended": null,
                     *       "queued": 0,
                     *       "lastDeliveredAt": "2027-01-02T09:30:00.000Z",
                     *       "failure": null
                     *     }
                     */
                    "application/json": components["schemas"]["WebhookState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    retryWebhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example w_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Accepted: the command is stored and its effect shows. */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "w_0hpn2k6c3da",
                     *       "name": "New mail",
                     *       "url": "https://hooks.example.org/mail",
                     *       "filter": {
                     *         "cause": [
                     *           "arrival"
                     *         ]
                     *       },
                     *       "enabled": true,
                     *       "suspended": null,
                     *       "queued": 0,
                     *       "lastDeliveredAt": "2027-01-02T09:30:00.000Z",
                     *       "failure": null
                     *     }
                     */
                    "application/json": components["schemas"]["WebhookState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    skipWebhookEvent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example w_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "w_0hpn2k6c3da",
                     *       "name": "New mail",
                     *       "url": "https://hooks.example.org/mail",
                     *       "filter": {
                     *         "cause": [
                     *           "arrival"
                     *         ]
                     *       },
                     *       "enabled": true,
                     *       "suspended": null,
                     *       "queued": 0,
                     *       "lastDeliveredAt": "2027-01-02T09:30:00.000Z",
                     *       "failure": null
                     *     }
                     */
                    "application/json": components["schemas"]["WebhookState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    whoami: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "t_0hpn2k7e5f2",
                     *       "name": "Triage agent",
                     *       "createdAt": "2027-01-02T09:30:00.000Z",
                     *       "actions": [
                     *         "read",
                     *         "tag"
                     *       ],
                     *       "accountId": "a_0hpn2k4x7c0"
                     *     }
                     */
                    "application/json": components["schemas"]["TokenState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    listTokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "id": "t_0hpn2k7e5f2",
                     *           "name": "Triage agent",
                     *           "createdAt": "2027-01-02T09:30:00.000Z",
                     *           "actions": [
                     *             "read",
                     *             "tag"
                     *           ],
                     *           "accountId": "a_0hpn2k4x7c0"
                     *         }
                     *       ],
                     *       "seq": 1798900000000042
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["TokenState"][];
                        seq: number;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    mintToken: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Triage agent",
                 *       "actions": [
                 *         "read",
                 *         "tag"
                 *       ],
                 *       "accountId": "a_0hpn2k4x7c0"
                 *     }
                 */
                "application/json": components["schemas"]["NewToken"];
            };
        };
        responses: {
            /** @description The result. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "id": "t_0hpn2k7e5f2",
                     *       "token": "AgINdF8waHBuMms3ZTVmMgAC…"
                     *     }
                     */
                    "application/json": components["schemas"]["MintedToken"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    revokeToken: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example t_0hpn2k7e5f2 */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    replaceAdminToken: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Done. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            default: components["responses"]["Error"];
        };
    };
    listAudit: {
        parameters: {
            query?: {
                /** @description Only this token. */
                tokenId?: string;
                /** @description Rows in the page; 50 by default. */
                limit?: number;
                /** @description The `nextCursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "items": [
                     *         {
                     *           "at": "2027-01-02T09:30:00.000Z",
                     *           "tokenId": "t_0hpn2k7e5f2",
                     *           "narrowed": false,
                     *           "operationId": "destroyMessage",
                     *           "resource": {
                     *             "accountId": "a_0hpn2k4x7c0",
                     *             "messageId": "m_0hpn2k5b9z4"
                     *           },
                     *           "status": 403,
                     *           "errorCode": "forbidden",
                     *           "requestId": "0b8f6c1e-5d2a-4c77-9a31-6e4f2d8b7c10"
                     *         }
                     *       ],
                     *       "seq": 1798900000000042,
                     *       "nextCursor": null
                     *     }
                     */
                    "application/json": {
                        items: components["schemas"]["AuditEntry"][];
                        seq: number;
                        nextCursor: string | null;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "status": "ok"
                     *     }
                     */
                    "application/json": {
                        /** @constant */
                        status: "ok";
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getOpenApi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "openapi": "3.1.0"
                     *     }
                     */
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getAsyncApi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "asyncapi": "3.0.0"
                     *     }
                     */
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getSettings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "pollSeconds": 30,
                     *       "heartbeatSeconds": 15,
                     *       "eventRetentionDays": 30,
                     *       "eventRetentionCount": 250000,
                     *       "maxEventLag": 20000
                     *     }
                     */
                    "application/json": components["schemas"]["SettingsState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    changeSettings: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "pollSeconds": 30
                 *     }
                 */
                "application/json": components["schemas"]["SettingsChange"];
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "pollSeconds": 30,
                     *       "heartbeatSeconds": 15,
                     *       "eventRetentionDays": 30,
                     *       "eventRetentionCount": 250000,
                     *       "maxEventLag": 20000
                     *     }
                     */
                    "application/json": components["schemas"]["SettingsState"];
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getBackup: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /** @example SQLite format 3 */
                    "application/vnd.sqlite3": string;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    getMetrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The content. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /** @example letterd_pending_mutations 0 */
                    "text/plain": string;
                };
            };
            default: components["responses"]["Error"];
        };
    };
    read: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "calls": [
                 *         {
                 *           "id": "folders",
                 *           "op": "listMailboxes",
                 *           "args": {
                 *             "accountId": "a_0hpn2k4x7c0"
                 *           }
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": {
                    calls: {
                        /** @description The caller's own name for the call. */
                        id: string;
                        /** @enum {string} */
                        op: "listAccounts" | "getAccount" | "listMailboxes" | "listMessages" | "getMessage" | "getMessageReading" | "search" | "listTags" | "completeAddress" | "listConversations" | "getConversation" | "getConversationEnvelope" | "listSmartMailboxes" | "getSmartMailbox" | "listSmartMailboxMessages" | "listIdentities" | "listMutations" | "getMutation" | "listRules" | "getRule" | "previewRule" | "listWebhooks" | "getWebhook" | "whoami" | "getSettings";
                        args?: {
                            [key: string]: unknown;
                        };
                    }[];
                };
            };
        };
        responses: {
            /** @description The result. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    /**
                     * @example {
                     *       "seq": 1798900000000042,
                     *       "results": [
                     *         {
                     *           "id": "folders",
                     *           "result": {
                     *             "items": [
                     *               {
                     *                 "id": "b_0hpn2k4y1a0",
                     *                 "accountId": "a_0hpn2k4x7c0",
                     *                 "name": "INBOX",
                     *                 "parentId": null,
                     *                 "totalMessages": 1204,
                     *                 "unreadMessages": 3,
                     *                 "role": "inbox",
                     *                 "holdsMail": true
                     *               }
                     *             ],
                     *             "seq": 1798900000000042
                     *           }
                     *         }
                     *       ]
                     *     }
                     */
                    "application/json": {
                        seq: number;
                        results: ({
                            /** @description The caller's own name for the call. */
                            id: string;
                            result: unknown;
                        } | {
                            /** @description The caller's own name for the call. */
                            id: string;
                            error: components["schemas"]["ApiErrorBody"];
                        })[];
                    };
                };
            };
            default: components["responses"]["Error"];
        };
    };
}
