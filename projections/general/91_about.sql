-- An entry that names something is also about its parties: a fight's fighters, or a character's player.
-- A game adds its own as base.parties__GAME. Replaced statements count, so voided entries are found too.
CREATE VIEW base.parties__general AS
SELECT data ->> 'character' AS id, data ->> 'player' AS party FROM event_log WHERE type = 'character_created'
UNION ALL
SELECT data ->> 'dispute', unnest([data ->> 'claimant', data ->> 'against']) FROM event_log WHERE type = 'dispute_opened';

CREATE VIEW base.parties AS
WITH RECURSIVE direct AS MATERIALIZED (FROM {base.parties}), every AS (
    FROM direct UNION SELECT every.id, direct.party FROM every JOIN direct ON direct.id = every.party
) FROM every WHERE party IS NOT NULL;

-- Words for one event of an entry that has many, such as a payment at settlement.
CREATE VIEW base.collections AS FROM {base.collections};

-- For what a settlement did to a party, the earlier entries that led to it.
CREATE VIEW base.causes AS FROM {base.causes};
