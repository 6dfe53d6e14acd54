// The server words a refusal for programs, with the names of its limits and fields. This words it for a player.
import { ABILITIES } from "./agents";

const ID = /(?:(?:player|agent|group):)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;
const LIMIT = /(?:[A-Z]\w+\.)?(?:[A-Z][a-z]+){2,} \(([\d.]+)\)/g;
/** What players wrote is in quotes, and stays as it is. */
const QUOTED = /"(?:[^"\\]|\\.)*"/g;

const WAIT = "Try again in $1 s.";

const TELL = "tell whoever runs this world";
const RETRIES = `It tries again by itself. If this goes on, ${TELL}.`;
const allow = (label: string) => `tick “${label}” under Character`;

/** What keeps an agent from thinking with a model, or from doing as the model decided. Only its player reads these. */
const MODEL_SENTENCES: [RegExp, string][] = [
  ...Object.entries(ABILITIES).map(([ability, label]): [RegExp, string] => [
    new RegExp(`^Its player has not allowed .*, which needs ${ability}\\.$`),
    `It is not allowed to do that. To let it, ${allow(label)}.`,
  ]),
  [/ItemsPaidPerDay \((\d+)\)/, `It can pay $1 items a day. Wait until midnight, UTC, or ${allow(ABILITIES.Give)}.`],
  [/Models\.TokensPerDay/, "The whole world has used today’s tokens. Wait until midnight, UTC, or ask whoever runs it for more."],
  [/Models\.TokensPerPlayerPerDay/, "Your agents have too few tokens left today. Wait until midnight, UTC."],
  [/Models\.MaxAnswerTokens/, `The model’s answer was too long. Ask for short answers in the description, or ${TELL}.`],
  [/^The model's answer was not the JSON/, `The model’s answer could not be understood. ${RETRIES}`],
  [
    /^The model('s service)? (could not be reached|took too long|is busy|has a fault|gave an .* read)\.$/,
    `The model$1 $2. ${RETRIES}`,
  ],
  [/^This world has no language model/, "This world has no language model. Ask whoever runs it for one, or use another brain."],
  [/^That is no kind of action/, "The model asked for something that makes no sense here. Try telling it in other words."],
  [/MaxInstructionsBytes \((\d+)\)/, "That description is too long. Shorten it to $1 bytes."],
  [/^Instructions is empty/, "Describe the character in a few sentences first."],
  [/^Only an agent whose brain is model/, "Only a character has a description. Program this agent instead."],
  [/^There is nothing to change: give Instructions/, "Change its description or what it is allowed first."],
];

/** The first that matches stands in place of the whole sentence. */
const SENTENCES: [RegExp, string][] = [
  ...MODEL_SENTENCES,
  [/HomecomingsPerMinute.* in (\d+) s/, `You can jump to a place once a minute. ${WAIT}`],
  [/RegistrationsPerMinute.* in (\d+) s/, `Too many have joined from your network just now. ${WAIT}`],
  [/(?:FailedSignIns|WrongDeviceCodes|Passphrases)PerMinute.* in (\d+) s/, `There have been too many tries. ${WAIT}`],
  [/back to back\); try again in (\d+) s/, `That was too quick. ${WAIT}`],
  [/BusySharePercent|MaxWaitingRenders|MaxRoutesPlanning/, "The world is busy. Wait a moment, and try again."],
  [/OpenRadiusChunks/, "Land this near the middle of the world stays open to all. To close land, claim some further out."],
  [/ m from (.+), which is over ReachMeters \((\d+)\)/, "$1 is too far away. Walk to within $2 m of it."],
  [/MinPassphraseLength \((\d+)\) to MaxPassphraseLength \((\d+)\)/, "Choose a passphrase of $1 to $2 characters."],
  [/is outside the world/, "That is outside the world. Choose a place nearer the middle."],
  [/MaxRouteMeters \((\d+)\)|MaxSurveyMeters/, "That is too far to find a way to. Choose somewhere nearer."],
  [/MaxGroupMeters \((\d+)\)/, "That is too far. Keep every place within $1 m of the things, and of the other places."],
  [/MaxGroupSize \((\d+)\)/, "One group can have $1 things. Choose fewer."],
  [/MaxOrdersPerPlayer \((\d+)\)/, "You can have $1 groups and routines under way. Stop one, or wait for one to arrive."],
  [/MaxWithinMeters \((\d+)\)/, "That area is too large. Choose one that reaches at most $1 m from its middle."],
  [/MaxSpreadMeters \((\d+)\)/, "They can spread out up to $1 m from a place. Choose less."],
  [/MaxStops \((\d+)\)/, "A routine can have $1 places. Take some out."],
  [/MaxRoutineWaitSeconds \((\d+)\)/, "They can wait up to $1 s at a place. Choose a shorter wait."],
  [/^Within\.RadiusMeters must/, "That area is empty. Choose a larger one."],
  [/^\S+(?:Meters|Seconds) must be 0 or more/, "A wait or a distance cannot be under 0. Choose another."],
  [/^Places is empty/, "A routine needs a place. Add one, or stop the things instead."],
  [/^No things are named|^Give Entities or Within|^Entities\[\d+\] is missing/, "Choose the things first."],
  [/^Nothing that you control/, "Nothing of yours that can move is there. Choose another area."],
  [/^(.+) is somebody's body, which cannot (.+)\./, "$1 is somebody's body, which cannot $2. Leave it out."],
  [/^(.+) is an agent's, so only/, "Only that agent's own things can follow $1. Choose another machine."],
  [/is (?:not )?under this machine/, "The machine has no such followers. Put things under it first."],
  [/needs .+ on chunk .*the world's common/, "This is the world's common, which stays as it is. Go to free land, or claim some."],
  [
    /needs .+ on chunk .*claimed by group:(\S+)\./,
    "This land belongs to the group $1. Ask it for an invitation, or go elsewhere.",
  ],
  [/needs (.+) on chunk .*claimed by (.+)\./, "This land belongs to $2. Ask them to allow you $1, or go elsewhere."],
  [/needs (.+) on (.+), which you do not have/, "You are not allowed $1 on $2. Ask its owner."],
  [/^Chunk .* is already (.+)\./, "One of those plots is already $1. Choose others."],
  [/^Chunk .*\) is (.+), and would be closed to the agent/, "That land is $1, and closed to the agent. Choose another place."],
  [/^(.+), which belongs to (.+), stands on chunk/, "$1, which belongs to $2, stands there. Choose another plot."],
  [/^At must be .* or on unclaimed land/, "That land is somebody else's. Choose your own land, or free land."],
  [/^At must be on a claim of your own|which nobody has claimed|has claimed chunk/, "That land is not yours. Choose your own."],
  [/no room to stand/, "There is no room to stand there. Choose open, dry and level ground."],
  [/MaxChunksPerClaim \((\d+)\)/, "One claim can have $1 plots. Choose fewer."],
  [/^The group's owner holds/, "The group’s owner holds all the land that a player can. Give some up first."],
  [/is not a group's name/, "A group’s name has 3 to 24 letters from A to Z, digits or hyphens. Choose another."],
  [/MaxGroupsPerPlayer \((\d+)\)/, "You can be in $1 groups. Leave one first."],
  [/MaxMembersPerGroup \((\d+)\)/, "A group can have $1 members, counting those invited. Remove somebody first."],
  [/^(\S+) has MaxInvitationsPerPlayer/, "$1 has too many invitations waiting. Ask them to answer one."],
  [/MaxGroupGrants \((\d+)\)/, "Access can be given to $1 groups. Take it from one first."],
  [/MaxMutedPerPlayer \((\d+)\)/, "You can mute $1 players. Unmute one first."],
  [/^There is no player (".+")\.$/, "Nobody here is called $1. Check the spelling."],
  [/^(\S+ is not taking offers or invitations from you)\.$/, "$1. Choose somebody else."],
  [/^(You are not in \S+)\.$/, "$1. Ask one of its admins if you want to join."],
  [/MaxClaimedChunksPerPlayer \((\d+)\)/, "You can hold $1 plots in all. Release some first."],
  [/^Planting needs a claim|^Only claimed ground/, "This land is not yours. Go to your own, or claim this under Land."],
  [/MaxPlantsPerChunk \((\d+)\)/, "A plot has room for $1 plants. Fell one, or plant on another plot."],
  [/MaxPlantsPerPlayer \((\d+)\)/, "You can have $1 plants. Fell one first."],
  [/MaxShapedChunksPerPlayer \((\d+)\)/, "You can have $1 shaped plots. Restore the whole of one first."],
  [/MaxShapeMeters|^Height is beyond|^RadiusMeters must be over 0/, "That is too much at once. Choose less."],
  [/MaxEntitiesPerChunk/, "That plot is full. Build on another, or take something down."],
  [
    /^(?:The things of )?(\S+) .*(?:MaxEntitiesPerPlayer|MaxThingBytesPerPlayer)/,
    "$1 owns as much as a player can. Something must be taken down first.",
  ],
  [/MaxDesignsPerPlayer|MaxDesignBytesPerPlayer/, "You have no room for more designs. Delete one that nothing is built from."],
  [/MaxAgentsPerPlayer \((\d+)\)/, "You can have $1 agents. Remove one first."],
  [/MaxOpenOffers/, "Too many of your offers are waiting. Wait for one to be answered."],
  [/MaxGrants \((\d+)\)/, "Access can be given to $1 others. Take it from one first."],
  [/MaxReturnChunks/, "There is no free land near enough to put it on. Ask its owner to move it."],
  [/MaxLuaProcessesPer|MaxScriptedRegionsPerPlayer/, "Too many scripts are running. Stop one first."],
  [/DiskBytes|MaxVirtualFilesPerComputer/, "There is no room for that file. Delete or shorten another."],
  [/World\.Scripts/, "This world runs no scripts. Ask whoever runs it."],
  [/MemoryBudgetBytes/, "The server is too full for that now. Try again in a minute, or tell whoever runs it."],
  [/DiskFloorBytes/, "The server is out of room, so nothing can be changed. Tell whoever runs it."],
  [/OpenRegistration/, "This world takes no new players. Sign in, or ask whoever runs it."],
  [/MaxConnectionsPerAddress/, "Too many are connected from your network. Close some tabs, and try again."],
  [/Transport\.MaxConnections/, "The server is full. Try again later."],
  [/ProtocolVersion/, "The server has been updated. Reload the page."],
  [/no Cluster settings/, "This world is linked to no other, so there is nowhere to travel to."],
  [/^That is (\d+) characters; (\d+) is the most/, "That is $1 characters. Shorten it to $2."],
  [/^No question .* awaits/, "That question is over. Ask again, if you still want to."],
  [/^There is no (?:entity|agent|design|player) [0-9a-f-]{36}/, "That is no longer there. Choose another."],
  [/^To is yourself/, "That is you. Choose somebody else."],
  [/^To is an agent/, "A thing cannot be handed over to an agent. Choose a player."],
  [/^To is missing/, "Say who it is for."],
  [/^From and To are the same/, "Those are the same thing. Choose another."],
  [/^Permissions is missing/, "Choose at least one thing to allow."],
  [/^There is nothing to move/, "Choose some items first."],
  [/^There is nothing to say/, "Type something first."],
  [
    /^(?:[\w.]+ is (?:missing|empty)|Give an Entity|Option must|Points needs)|takes no Values/,
    "Something is left out. Fill it in, and try again.",
  ],
  [/^Only a \w+ line/, "That cannot be said to them. Choose who is to hear it again."],
  [/^The new design has no computer/, "That design has no computer, so changed files would be lost. Copy what you need first."],
  [/^No design is called (.+) any more/, "No design is called $1 any more. Open this in the studio, and save it."],
  [/MaxDeals \((\d+)\)/, "There can be $1 deals. Remove some."],
  [/MaxSettingsBytes/, "That is too much for one setting. Shorten it."],
  [/^No script that is running on (.+) has a setting/, "No script on $1 has that setting now. Start its script under Program."],
  [/^Only a thing can be Sealed/, "Land cannot be sealed. To close it, stop allowing everybody Use."],
];

/** In any other sentence, each of these is put right. */
const PHRASES: [RegExp, string][] = [
  [/, or say DiscardItems/g, ""],
  [/ in the studio, or POST \/designs\/tidy-svg/g, " under Surfaces"],
  [/^Name: (.)/g, "$1"],
  [LIMIT, "the limit of $1"],
  [/\b[cC]hunk \(-?\d+, -?\d+\)/g, "that plot"],
  [ID, "one"],
];

const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A refused undo names its deed, and then gives the refusal of the opposite deed. */
const UNDO_REFUSED = /^(.* That cannot be undone now\.) (.*) Skip passes over it\.$/;

function reworded(sentence: string): string {
  const [, deed, reason] = sentence.match(UNDO_REFUSED) ?? [];
  if (deed && reason) return `${deed} ${reworded(reason)}`;
  for (const [pattern, plain] of SENTENCES) {
    const found = sentence.match(pattern);
    if (found) return plain.replace(/\$(\d)/g, (_, group) => found[Number(group)] ?? "");
  }
  const plain = PHRASES.reduce((text, [pattern, phrase]) => text.replace(pattern, phrase), sentence);
  if (plain === sentence) return plain;
  const needsAdvice = sentence.search(LIMIT) >= 0 && /^[^\n]*\)\.$/.test(sentence);
  return capitalised(plain) + (needsAdvice ? " Keep within it, and try again." : "");
}

/** Returns a sentence that names no limit, field or id. One that names none already is returned as it is. */
export function plainly(sentence: string): string {
  const quotes: string[] = [];
  const masked = sentence.replace(QUOTED, (quote) => `"${quotes.push(quote) - 1}"`);
  return reworded(masked).replace(/"(\d+)"/g, (_, index) => quotes[Number(index)] ?? "");
}
