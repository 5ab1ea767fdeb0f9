// The JSON that the server sends, as docs/reference/state.md, table.md and http.md give it. A field that belongs to some
// games only is absent in the others.

export type Action = { do: string } & Record<string, any>;
export type Choice = { label: string; action: Action };
export type Call = "higher" | "lower" | "equal";
export type Chips = Record<"platinum" | "gold" | "silver" | "bronze", number>;
export type Range = { min: number; max: number; step?: number };
export type Health = { part: string; working: boolean; message: string };
export type Me = { role: "host" | "guest"; seat: string | null };
export type Point = [number, number];

export interface GameEvent {
  kind: string;
  text: string;
  player: string | null;
  card: string | null;
  amount: number | null;
  chips: Chips | null;
}

export interface LogLine {
  step: number;
  label: string;
  action: Action;
  events: GameEvent[];
  by: string;
  picture: string | null;
}

export interface Player {
  name: string;
  status: "playing" | "sitting_out" | "left";
  drinks: number;
  owed: number;
  throughout?: boolean;
  shots?: number;
  finishes?: number;
  streak: number;
  bankroll: number;
  chips: Chips;
  wager: number;
  unbanked: number;
  best_streak: number;
  insurance: number;
  swaps: number;
  out?: boolean;
  score?: number | null;
  breakdown?: { bankroll: number; tokens: number; streak_award: number; total: number } | null;
}

type Names = { players: string[] };
type Repeat = { repeat_wager?: number };

export interface Legal {
  flip?: { cards: string[] };
  call?: { calls: Call[]; colours: string[]; insure: boolean } & Repeat;
  target?: Range;
  give?: { to: string[]; drinks: number; shots: number };
  drank?: { players: Record<string, number> };
  join?: { new: boolean } & Names;
  sit_out?: Names;
  leave?: Names;
  secret?: Range;
  guess?: Range;
  wager?: Range & { repeat: number };
  swap?: Repeat;
  adjust?: Range & Names;
  undo?: { label: string };
  [action: string]: object | undefined;
}

export interface TableOptions {
  calls: "ask" | "safe";
  odds: boolean;
  advice: boolean;
  settle_on_miss: boolean;
  drink: string;
  drinks: string;
  alcohol_free: string[];
}

export interface Question {
  about: string;
  why?: string;
  text: string;
  held: string | null;
  card: string | null;
  picture: string | null;
  step?: number | null;
  choices: Choice[];
}

export interface Deck {
  id: string;
  title: string;
  unit: string;
  credit?: string;
  notes?: string[];
  cards: { card: string; name: string; value: number }[];
}

export type DeckEntry = { id: string; title: string; unit: string; size: number; built_in: boolean };

export interface Review {
  unit: "drinks" | "points";
  players: ({ name: string } & Record<"calls" | "right" | "expected" | "actual" | "safe" | "luck" | "skill", number>)[];
  biggest_pile: { player: string; cards: number } | null;
  longest_streak: { player: string; streak: number } | null;
  cruellest_card: { player: string; card: string; text: string } | null;
  course: { step: number; totals: Record<string, number> }[];
}

/** What the rules say of a game. */
export interface Game {
  mode: string;
  over: boolean;
  rules: Record<string, unknown>;
  turn: string | null;
  waiting: string | null;
  prompt: string;
  legal: Legal;
  winners: string[];
  players: Player[];
  showing: string | null;
  cards_left: number;
  pile: number;
  call: { call: Call; colour: string | null; insure: boolean } | null;
  flip_for: string | null;
  odds: Record<Call, number> | null;
  safe_call: Call | null;
  ranks_left: { rank: string; left: number; of: number }[] | null;
  deck: Deck | null;
  doubled: boolean;
  stake: number;
  target: number | null;
  calls_to_pass: number | null;
  low: number;
  high: number;
  setter: string;
  ladder?: { steps: number[]; step: number; next: number } | null;
  draw?: { for: "dealer" | "win"; players: string[]; cards: string[] } | null;
  decided_by?: string | null;
  round?: number;
  dealer?: string | null;
  goal?: { score: number; needed: number };
}

/** The game, with what the table and the server add. Before the first game, `mode` is null. */
export interface State extends Game {
  seq: number;
  game: number;
  table: TableOptions;
  last_setup: { mode: string; players: string[]; rules?: Record<string, unknown>; table: TableOptions } | null;
  paused: boolean;
  assumed_call: Call | null;
  held: { id: string; card: string | null; picture: string | null }[];
  question: Question | null;
  verdict: (LogLine & { id: number }) | null;
  happened: { id: number; events: GameEvent[] } | null;
  fixes: Choice[];
  log: LogLine[];
  advice: { action: Action; label: string; text: string } | null;
  review: Review | null;
  health: Health[];
  read_only: string | null;
  demo: boolean;
  seats: string[];
}

export interface Setting {
  name: string;
  title: string;
  help: string;
  type: "choice" | "switch" | "number";
  suggested: unknown;
  why: string | null;
  metrics: boolean;
  choices: { value: string; title: string; help: string }[];
  min: number;
  max: number;
}

export interface Mode {
  mode: string;
  title: string;
  help: string;
  min_players: number;
  max_players: number;
  cards: boolean;
  settings: Setting[];
}

export type Standing = { name: string; games: number; wins: number; drinks: number; best_score: number | null };

export interface PastGame {
  game: number;
  started: string;
  mode: string;
  over: boolean;
  winners: string[];
  players: { name: string }[];
}

export type History = { games: PastGame[]; total: number; night: Standing[]; all_time: Standing[] };

export interface Camera {
  source: string;
  working: boolean;
  message: string;
  area: Point[];
  learnt: number;
  recording: boolean;
  outline: Point[];
  card: string | null;
  advice: string[];
}

export interface Hardware {
  muted: boolean;
  can_shut_down: boolean;
  reader: boolean;
  tags: {
    decks: { deck: number; enrolled: string[]; missing: string[] }[];
    learnt: number;
    enrolling: { deck: number; card: string; text: string } | null;
    news: { ok: boolean; text: string } | null;
  };
  trial: { pressed: string[] } | null;
}
