// Made from the routes' return types by `python -m scripts.page_types`. Don't edit it.

export type Answer =
  | AccessLink
  | CameraStatus
  | Catalogue
  | CheckReport
  | FrameAnswer
  | GameScreen
  | HardwareStatus
  | LogLine
  | Me
  | MicrophoneStatus
  | ModeJson
  | NoGameScreen
  | Overview
  | PastGame
  | RulesText
  | Standing
  | TableHealth
  | TakenSeats
  | WallState
  | WallVisitor;
/**
 * A button, or a group of them, that a game needs.
 */
export type Control = "higher_lower" | "equal" | "pass" | "colour" | "wager" | "bank" | "insure" | "swap" | "keypad";
export type EventKind =
  | "start"
  | "replace"
  | "call"
  | "swap"
  | "secret"
  | "target"
  | "wager"
  | "right"
  | "miss"
  | "tie"
  | "saved"
  | "doubled"
  | "wrong_colour"
  | "earn"
  | "earn_shot"
  | "give"
  | "give_shot"
  | "drank"
  | "settle"
  | "pass"
  | "hit"
  | "bank"
  | "bonus"
  | "paid"
  | "adjust"
  | "join"
  | "sit_out"
  | "leave"
  | "out"
  | "reshuffle"
  | "draw"
  | "drawn"
  | "dealer"
  | "round"
  | "win"
  | "lost"
  | "undo"
  | "new_game"
  | "correct"
  | "pause"
  | "resume"
  | "heard"
  | "ask";
/**
 * What every light, buzzer and screen plays for an event.
 */
export type Cue = "right" | "miss" | "bust" | "tie" | "saved" | "pass" | "bank" | "win" | "heard" | "ask";
export type About =
  "card" | "call" | "wager" | "target" | "give" | "reshuffle" | "undo" | "showing" | "foreign" | "heard";
/**
 * Why a person must name or confirm a card.
 */
export type Why = "doubt" | "out" | "twin" | "start" | "found" | "undone" | "lifted";
export type Button = "higher" | "lower" | "pass" | "undo";
export type Origin = "hand" | "camera" | "tag" | "voice" | "screen" | "table";
export type Role = "host" | "guest" | "camera";

export interface AccessLink {
  code: string;
  link: string;
}
export interface CameraStatus {
  source: string;
  cameras: ConnectedCamera[];
  working: boolean;
  message: string;
  code: string;
  params: Record<string, any>;
  area: [any, any][];
  learnt: number;
  recording: boolean;
  outline: [any, any][];
  card: string | null;
  advice: string[];
  advice_messages: MessageJson[];
  saved?: string;
}
export interface ConnectedCamera {
  source: string;
  name: string;
}
export interface MessageJson {
  code: string;
  params: Record<string, any>;
  text: string;
}
export interface Catalogue {
  language: string;
  names: {
    [k: string]: string;
  };
  word_params: string[];
  entries: {
    [k: string]:
      | string
      | {
          [k: string]: string;
        };
  };
}
export interface CheckReport {
  running: boolean;
  cards: string[];
  doubts: Doubt[];
  missing: string[];
  doubled: string[];
  hard: string[];
}
export interface Doubt {
  id: string;
  likeliest: string[];
}
export interface FrameAnswer {
  waiting: boolean;
  listen: boolean;
  card: string | null;
  outline: [any, any][];
  advice: MessageJson[];
}
export interface GameScreen {
  showing?: string | null;
  cards_left?: number;
  pile?: number;
  call?: CallState | null;
  flip_for?: ("start" | "call" | "swap" | "replace" | "draw") | null;
  odds?: {
    [k: string]: number;
  } | null;
  safe_call?: ("higher" | "lower" | "equal") | null;
  obvious_call?: ("higher" | "lower" | "equal") | null;
  ranks_left?: RankLeft[] | null;
  gone?: string[];
  deck?: DeckState | null;
  stake?: number;
  doubled?: boolean;
  target?: number | null;
  to_give?: ToGive;
  calls_to_pass?: number | null;
  low?: number;
  high?: number;
  setter?: string;
  ladder?: Ladder;
  draw?: DrawState | null;
  decided_by?: ("score" | "streak" | "tokens" | "draw" | "shared") | null;
  round?: number;
  dealer?: string | null;
  goal?: Goal;
  mode: "party" | "numbers" | "tournament" | "gauntlet" | "duel";
  scoring: "drinks" | "points";
  gauge: "pile" | "ladder" | "range";
  controls: Control[];
  rules: {
    [k: string]: string | boolean | number;
  };
  over: boolean;
  turn: string | null;
  winners: string[];
  losers: string[];
  waiting: ("flip" | "call" | "target" | "give" | "wager" | "reshuffle" | "secret" | "guess") | null;
  prompt: string;
  prompt_message: MessageJson;
  players: PlayerState[];
  legal: {
    [k: string]: Limits;
  };
  advice: Advice | null;
  review: Review | null;
  seq: number;
  last_setup: LastSetup | null;
  happened: Happened;
  question: Question | null;
  game: number;
  read_only: string | null;
  table: Options;
  turn_seq: number;
  paused: boolean;
  buttons: Button[];
  assumed_call: ("higher" | "lower" | "equal") | null;
  heard: ("higher" | "lower" | "equal" | "pass" | "bank")[];
  next_call: NextCallJson;
  held: HeldJson[];
  verdict: VerdictJson | null;
  fixes: Choice[];
  log: LogLine[];
  dry_run: DryRun | null;
  demo: boolean;
  code_resets: number;
  seats: string[];
  lobby: string[];
  seat_requests: string[];
  recording: boolean;
  listening: boolean;
  microphone: string | null;
  health: HealthJson[];
  phone_waiting: boolean;
  guide_done: boolean;
}
export interface CallState {
  call: "higher" | "lower" | "equal";
  colour: ("red" | "black") | null;
  insure: boolean;
}
export interface RankLeft {
  rank: string;
  left: number;
  of: number;
}
export interface DeckState {
  title: string | null;
  unit: string | null;
  cards: MetricCard[];
}
export interface MetricCard {
  card: string;
  name: string;
  value: number;
}
export interface ToGive {
  drinks: number;
  shots: number;
}
export interface Ladder {
  steps: number[];
  step: number;
  next: number;
}
export interface DrawState {
  for: "dealer" | "win";
  players: string[];
  cards: string[];
}
export interface Goal {
  score: number;
  needed: number;
}
export interface PlayerState {
  drinks?: number;
  owed?: number;
  throughout?: boolean;
  shots?: number;
  finishes?: number;
  streak?: number;
  bankroll?: number;
  chips?: Chips;
  wager?: number;
  unbanked?: number;
  winnings?: number;
  best_streak?: number;
  insurance?: number;
  swaps?: number;
  out?: boolean;
  breakdown?: Breakdown;
  score?: number;
  name: string;
  status: "playing" | "sitting_out" | "left";
}
export interface Chips {
  platinum: number;
  gold: number;
  silver: number;
  bronze: number;
}
export interface Breakdown {
  bankroll: number;
  tokens: number;
  streak_award: number;
  total: number;
}
/**
 * The values that a legal action's fields may take.
 */
export interface Limits {
  cards?: string[];
  calls?: ("higher" | "lower" | "equal")[];
  colours?: ("red" | "black")[];
  insure?: boolean;
  min?: number;
  max?: number;
  step?: number;
  repeat?: number;
  repeat_wager?: number;
  to?: string[];
  drinks?: number;
  shots?: number;
  players?:
    | string[]
    | {
        [k: string]: number;
      };
  new?: boolean;
  code?: string;
  params?: Record<string, any>;
  label?: string;
}
export interface Advice {
  code: string;
  params: Record<string, any>;
  text: string;
  action: Record<string, any>;
  label: string;
  margin: number;
  unit: "drinks" | "points" | "percent";
  wager: number | null;
  options: AdviceOption[];
}
export interface AdviceOption {
  code: string;
  params: Record<string, any>;
  label: string;
  action: Record<string, any>;
  value: number;
}
export interface Review {
  unit: ("drinks" | "points") | "finishes";
  course_unit: "drinks" | "points";
  players: PlayerReview[];
  biggest_pile: BiggestPile | null;
  longest_streak: LongestStreak | null;
  cruellest_card: CruellestCard | null;
  course: Totals[];
}
export interface PlayerReview {
  name: string;
  calls: number;
  right: number;
  expected: number;
  actual: number;
  safe: number;
  luck: number;
  skill: number;
}
export interface BiggestPile {
  player: string;
  cards: number;
}
export interface LongestStreak {
  player: string;
  streak: number;
}
export interface CruellestCard {
  code: string;
  params: Record<string, any>;
  text: string;
  player: string;
  card: string;
  on: string;
  call: "higher" | "lower" | "equal";
  chance: number;
  cost: number;
}
export interface Totals {
  step: number;
  totals: {
    [k: string]: number;
  };
}
export interface LastSetup {
  mode: "party" | "numbers" | "tournament" | "gauntlet" | "duel";
  players: string[];
  rules?: {
    [k: string]: string | boolean | number;
  };
  table: Options;
}
/**
 * How a table likes to play. Unlike the rules' settings, these may change in mid-game.
 */
export interface Options {
  calls: "ask" | "safe";
  cards: "real" | "screen";
  guest_cards: boolean;
  odds: boolean;
  advice: boolean;
  settle_on_miss: boolean;
  drink: string;
  drinks: string;
  /**
   * @maxItems 100
   */
  alcohol_free: string[];
}
export interface Happened {
  id: number;
  events: EventJson[];
}
export interface EventJson {
  code: string;
  params: Record<string, any>;
  text: string;
  kind: EventKind;
  cue: Cue | null;
  player: string | null;
  card: string | null;
  amount: number | null;
  chips: Chips | null;
}
export interface Question {
  code: string;
  params: Record<string, any>;
  text: string;
  about: About;
  why: Why | null;
  held: string | null;
  card: string | null;
  picture: string | null;
  choices: Choice[];
  step: number | null;
}
export interface Choice {
  code: string;
  params: Record<string, any>;
  label: string;
  action: Record<string, any>;
}
export interface NextCallJson {
  insure: boolean;
  colour: ("red" | "black") | null;
}
export interface HeldJson {
  id: string;
  card: string | null;
  picture: string | null;
}
export interface VerdictJson {
  code: string;
  params: Record<string, any>;
  label: string;
  step: number;
  action: Record<string, any>;
  events: EventJson[];
  by: Origin;
  picture: string | null;
  id: string;
  on: string | null;
  call: ("higher" | "lower" | "equal") | null;
}
export interface LogLine {
  code: string;
  params: Record<string, any>;
  label: string;
  step: number;
  action: Record<string, any>;
  events: EventJson[];
  by: Origin;
  picture: string | null;
}
export interface DryRun {
  misfits: MisfitJson[];
  state: GameState;
}
export interface MisfitJson {
  code: string;
  params: Record<string, any>;
  label: string;
  step: number;
  why: string;
  why_message: MessageJson;
  held: boolean;
}
export interface GameState {
  showing?: string | null;
  cards_left?: number;
  pile?: number;
  call?: CallState | null;
  flip_for?: ("start" | "call" | "swap" | "replace" | "draw") | null;
  odds?: {
    [k: string]: number;
  } | null;
  safe_call?: ("higher" | "lower" | "equal") | null;
  obvious_call?: ("higher" | "lower" | "equal") | null;
  ranks_left?: RankLeft[] | null;
  gone?: string[];
  deck?: DeckState | null;
  stake?: number;
  doubled?: boolean;
  target?: number | null;
  to_give?: ToGive;
  calls_to_pass?: number | null;
  low?: number;
  high?: number;
  setter?: string;
  ladder?: Ladder;
  draw?: DrawState | null;
  decided_by?: ("score" | "streak" | "tokens" | "draw" | "shared") | null;
  round?: number;
  dealer?: string | null;
  goal?: Goal;
  mode: "party" | "numbers" | "tournament" | "gauntlet" | "duel";
  scoring: "drinks" | "points";
  gauge: "pile" | "ladder" | "range";
  controls: Control[];
  rules: {
    [k: string]: string | boolean | number;
  };
  over: boolean;
  turn: string | null;
  winners: string[];
  losers: string[];
  waiting: ("flip" | "call" | "target" | "give" | "wager" | "reshuffle" | "secret" | "guess") | null;
  prompt: string;
  prompt_message: MessageJson;
  players: PlayerState[];
  legal: {
    [k: string]: Limits;
  };
}
export interface HealthJson {
  part: "storage" | "camera" | "microphone" | "gpio" | "console" | "strip" | "wled" | "mqtt" | "port";
  working: boolean;
  message: string;
  code: string;
  params: Record<string, any>;
  advice: MessageJson[];
}
export interface HardwareStatus {
  muted: boolean;
  can_shut_down: boolean;
  reader: boolean;
  lamps: string[];
  tags: Tags;
  trial: ButtonTrial | null;
}
export interface Tags {
  decks: TaggedDeck[];
  learnt: number;
  enrolling: CardToEnrol | null;
  news: EnrolmentNews | null;
}
export interface TaggedDeck {
  deck: number;
  enrolled: string[];
  missing: string[];
}
export interface CardToEnrol {
  code: string;
  params: Record<string, any>;
  text: string;
  deck: number;
  card: string;
}
export interface EnrolmentNews {
  code: string;
  params: Record<string, any>;
  text: string;
  ok: boolean;
}
export interface ButtonTrial {
  pressed: string[];
}
export interface Me {
  role: Role;
  seat: string | null;
  waiting: string | null;
  asked: string | null;
  demo: boolean;
}
export interface MicrophoneStatus {
  source: string;
  microphones: string[];
  level: number;
  heard: string | null;
  health: HealthJson;
}
export interface ModeJson {
  mode: "party" | "numbers" | "tournament" | "gauntlet" | "duel";
  title: string;
  help: string;
  min_players: number;
  max_players: number;
  first_seat: string;
  cards: boolean;
  scoring: "drinks" | "points";
  gauge: "pile" | "ladder" | "range";
  settings: SettingJson[];
}
export interface SettingJson {
  name: string;
  title: string;
  help: string;
  default: string | boolean | number;
  suggested: string | boolean | number;
  why: string | null;
  metrics: boolean;
  type: "choice" | "switch" | "number";
  choices?: SettingChoice[];
  min?: number;
  max?: number;
}
export interface SettingChoice {
  value: string;
  title: string;
  help: string;
}
export interface NoGameScreen {
  advice: Advice | null;
  review: Review | null;
  seq: number;
  last_setup: LastSetup | null;
  happened: Happened;
  question: Question | null;
  mode: null;
  legal: {
    [k: string]: Limits;
  };
  demo: boolean;
  code_resets: number;
  seats: string[];
  lobby: string[];
  seat_requests: string[];
  recording: boolean;
  listening: boolean;
  microphone: string | null;
  health: HealthJson[];
  phone_waiting: boolean;
  guide_done: boolean;
}
export interface Overview {
  games: GameSummary[];
  total: number;
  night: Standing[];
  all_time: Standing[];
}
export interface GameSummary {
  game: number;
  night: number;
  started: string;
  mode: "party" | "numbers" | "tournament" | "gauntlet" | "duel";
  over: boolean;
  played: boolean;
  winners: string[];
  players: PlayerResult[];
}
export interface PlayerResult {
  name: string;
  won: boolean;
  drinks: number | null;
  score: number | null;
}
export interface Standing {
  name: string;
  games: number;
  wins: number;
  drinks: number;
  best_score: number | null;
}
export interface PastGame {
  game: number;
  night: number;
  started: string;
  mode: "party" | "numbers" | "tournament" | "gauntlet" | "duel";
  over: boolean;
  played: boolean;
  winners: string[];
  players: PlayerResult[];
  state: GameState;
  review: Review | null;
  log: LogLine[];
}
export interface RulesText {
  title: string;
  lines: RuleLine[];
}
export interface RuleLine {
  code: string;
  params: Record<string, any>;
  text: string;
  label: string;
}
export interface TableHealth {
  parts: HealthJson[];
  screens: number;
}
export interface TakenSeats {
  seats: string[];
}
export interface WallState {
  tables: WallTable[];
  leaderboard: Leader[];
  biggest_miss: WallRecord | null;
  biggest_loss: WallRecord | null;
  longest_streak: WallRecord | null;
  final: SeatedFinal | null;
  health: HealthJson[];
}
export interface WallTable {
  biggest_miss?: PlayerRecord | null;
  biggest_loss?: PlayerRecord | null;
  longest_streak?: PlayerRecord | null;
  game?: number | null;
  seq?: number;
  over?: boolean;
  /**
   * @maxItems 100
   */
  winners?: string[];
  card?: string | null;
  owed?: number;
  takes_input?: boolean;
  mode: ("party" | "numbers" | "tournament" | "gauntlet" | "duel") | null;
  turn: string | null;
  showing: string | null;
  pile: number | null;
  /**
   * @maxItems 100
   */
  players: Player[];
  name: string;
  online: boolean;
  quiet: boolean;
}
export interface PlayerRecord {
  player: string;
  amount: number;
}
export interface Player {
  drinks?: number | null;
  owed?: number | null;
  bankroll?: number | null;
  name: string;
}
export interface Leader {
  name: string;
  games: number;
  wins: number;
  drinks: number;
  best_score: number | null;
  tables: string[];
  /**
   * @minItems 2
   * @maxItems 2
   */
  person: [any, any];
  joined: boolean;
}
export interface WallRecord {
  player: string;
  amount: number;
  table: string;
}
export interface SeatedFinal {
  mode: "tournament" | "duel" | "party";
  /**
   * @minItems 2
   * @maxItems 6
   */
  players:
    | [string, string]
    | [string, string, string]
    | [string, string, string, string]
    | [string, string, string, string, string]
    | [string, string, string, string, string, string];
  table: string;
}
export interface WallVisitor {
  role: Role;
}
