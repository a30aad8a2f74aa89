-- SQLite and PostgreSQL both run this text. Times are milliseconds since 1970. Only BIGINT columns
-- may be NULL, which lets a store be copied without knowing its columns' types.

CREATE TABLE counters (
    name  TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);
INSERT INTO counters (name, value) VALUES ('games', 0);

CREATE TABLE games (
    id          BIGINT PRIMARY KEY,
    version     BIGINT NOT NULL,
    guild       BIGINT NOT NULL,  -- 0 for direct messages, 1 for the terminal
    channel     BIGINT NOT NULL,
    parent      BIGINT,           -- of a public thread
    shard_key   BIGINT NOT NULL,
    white       BIGINT,           -- 1 for the bot; NULL for a name in a record, or someone forgotten
    black       BIGINT,
    white_name  TEXT NOT NULL,
    black_name  TEXT NOT NULL,
    level       BIGINT,           -- the bot's
    importer    BIGINT,
    rules       TEXT NOT NULL,
    started_at  BIGINT NOT NULL,
    active_at   BIGINT NOT NULL,
    ended_at    BIGINT,
    result      TEXT NOT NULL,    -- 1-0, 0-1, 1/2-1/2 or *
    termination TEXT NOT NULL,    -- empty while the game is live
    clock_since BIGINT,           -- when the running clock was started
    due_at      BIGINT,           -- when the bot next owes this game something
    state       TEXT NOT NULL,    -- JSON: clock, offer, plans, unsent news
    actions     TEXT NOT NULL     -- canonical notation, separated by spaces
);
CREATE UNIQUE INDEX one_live_game_a_channel ON games (channel) WHERE ended_at IS NULL;
CREATE INDEX live_games_as_white ON games (white) WHERE ended_at IS NULL;
CREATE INDEX live_games_as_black ON games (black) WHERE ended_at IS NULL;
CREATE INDEX games_by_due_time ON games (due_at) WHERE due_at IS NOT NULL;

-- Every list that a game is on, so that any page of any list is one short range of this key.
-- A channel of 0 means anywhere, and a player of 0 anyone.
CREATE TABLE listings (
    player  BIGINT NOT NULL,
    channel BIGINT NOT NULL,
    game    BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    PRIMARY KEY (player, channel, game)
);
CREATE INDEX listings_by_game ON listings (game);

CREATE TABLE reviews (
    game        BIGINT PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    assessments TEXT NOT NULL     -- JSON, one for each position
);

CREATE TABLE challenges (
    id         BIGINT PRIMARY KEY,
    challenger BIGINT NOT NULL,
    invitee    BIGINT,
    expires_at BIGINT NOT NULL,
    details    TEXT NOT NULL      -- JSON
);
CREATE INDEX challenges_by_expiry ON challenges (expires_at);

CREATE TABLE standings (
    player      BIGINT NOT NULL,
    guild       BIGINT NOT NULL,
    name        TEXT NOT NULL,
    rating      DOUBLE PRECISION NOT NULL,
    deviation   DOUBLE PRECISION NOT NULL,
    volatility  DOUBLE PRECISION NOT NULL,
    wins        BIGINT NOT NULL DEFAULT 0,
    draws       BIGINT NOT NULL DEFAULT 0,
    losses      BIGINT NOT NULL DEFAULT 0,
    streak      BIGINT NOT NULL DEFAULT 0,
    best_streak BIGINT NOT NULL DEFAULT 0,
    best_level  BIGINT,
    PRIMARY KEY (player, guild)
);
CREATE INDEX leaderboards ON standings (guild, rating DESC, player) WHERE wins + draws + losses > 0;

-- A player's rating after each of their rated games on a server, numbered from 1.
CREATE TABLE ratings (
    player BIGINT NOT NULL,
    guild  BIGINT NOT NULL,
    number BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, guild, number)
);

-- Head-to-head results, once from each side. Opponent 1 is the bot; a forgotten one's rows go.
CREATE TABLE rivalries (
    player   BIGINT NOT NULL,
    guild    BIGINT NOT NULL,
    opponent BIGINT NOT NULL,
    wins     BIGINT NOT NULL,
    draws    BIGINT NOT NULL,
    losses   BIGINT NOT NULL,
    PRIMARY KEY (player, guild, opponent)
);
CREATE INDEX rivalries_by_opponent ON rivalries (opponent);

CREATE TABLE preferences (
    player   BIGINT PRIMARY KEY,
    settings TEXT NOT NULL        -- JSON
);

CREATE TABLE looks (
    channel  BIGINT PRIMARY KEY,
    settings TEXT NOT NULL        -- JSON
);

-- When each shard was last known to be listening, so that downtime is charged to nobody.
CREATE TABLE pulses (
    shard    BIGINT PRIMARY KEY,
    alive_at BIGINT NOT NULL
);
