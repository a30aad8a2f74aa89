//! Starting with a bad token, or while Discord is failing.

use crate::standin::{BotProcess, Fault, Resume, StandIn};

#[tokio::test]
async fn a_bad_token_ends_the_bot_with_advice_and_is_not_tried_again_or_shown() {
    for (token, advice) in [("wrong.secret", "refused the token"), ("\"quoted.secret\"", "quotes")]
    {
        let discord = StandIn::start().await;
        let mut bot = BotProcess::new(&discord).env("DISCORD_TOKEN", token);
        bot.spawn();
        assert!(!bot.exit().await.success());
        assert!(bot.log().contains(advice) && !bot.log().contains("secret"), "{}", bot.log());
        assert!(discord.requests("GET /users/@me").len() <= 1);
    }
}

#[tokio::test]
async fn a_token_that_is_reset_while_the_bot_runs_ends_it_with_advice() {
    let discord = StandIn::start().await;
    let mut bot = BotProcess::new(&discord);
    bot.start().await;
    discord.close_gateway(4004, Resume::Refused);
    assert!(!bot.exit().await.success());
    assert!(bot.log().contains("refused the token"));
}

/// serenity makes this look-up by itself, and if it fails would use Discord's public gateway.
#[tokio::test]
async fn the_gateway_is_the_one_that_the_api_named_even_if_serenitys_look_up_fails() {
    let discord = StandIn::start().await;
    discord.inject(Fault::on("GET /gateway$").status(500).always());
    discord.inject(Fault::on("GET /gateway/bot").cut());
    BotProcess::new(&discord).start().await;
    assert_eq!((discord.faults_fired(), discord.gateway_counts().identifies), (2, 1));
}

#[tokio::test]
async fn with_no_gateway_named_the_bot_gives_up_and_never_guesses_one() {
    let discord = StandIn::start().await;
    discord.inject(Fault::on("GET /gateway").status(503).always());
    let mut bot = BotProcess::new(&discord);
    bot.spawn();
    assert!(!bot.exit().await.success());
    assert!(bot.log().contains("could not reach Discord: status 503"));
    assert!(discord.requests("GET /gateway$").is_empty(), "serenity's client was never built");
}
