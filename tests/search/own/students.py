"""Game-tree searches in many students' styles, written by a model without sight of the checker."""

import copy
import math
import sys
from dataclasses import dataclass, field

INF = float("inf")


# ---- Correct: nested lists ----


def alphabeta(node, alpha=-math.inf, beta=math.inf, maximizing=True):
    if not isinstance(node, list):
        return node
    if maximizing:
        value = -math.inf
        for child in node:
            value = max(value, alphabeta(child, alpha, beta, False))
            alpha = max(alpha, value)
            if alpha >= beta:
                break
        return value
    else:
        value = math.inf
        for child in node:
            value = min(value, alphabeta(child, alpha, beta, True))
            beta = min(beta, value)
            if beta <= alpha:
                break
        return value


def maxValue(t, a, b):
    if type(t) is int:
        return t
    v = -1000
    for c in t:
        v = max(v, minValue(c, a, b))
        if v >= b:
            return v
        a = max(a, v)
    return v


def minValue(t, a, b):
    if type(t) is int:
        return t
    v = 1000
    for c in t:
        v = min(v, maxValue(c, a, b))
        if v <= a:
            return v
        b = min(b, v)
    return v


def alphaBetaSearch(t):
    return maxValue(t, -1000, 1000)


def negamax(node, alpha=-INF, beta=INF, colour=1):
    if isinstance(node, int):
        return colour * node
    best = -INF
    for child in node:
        best = max(best, -negamax(child, -beta, -alpha, -colour))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


def nega_hard(tree):
    def go(n, lo, hi, ply):
        if type(n) is not list:
            return -n if ply % 2 else n
        for k in n:
            s = -go(k, -hi, -lo, ply + 1)
            if s >= hi:
                return hi
            if s > lo:
                lo = s
        return lo

    return go(tree, -sys.maxsize, sys.maxsize, 0)


def clamp_search(position, floor=-INF, ceiling=INF, my_turn=True):
    try:
        options = iter(position)
    except TypeError:
        return position
    for option in options:
        outcome = clamp_search(option, floor, ceiling, not my_turn)
        if my_turn:
            if outcome >= ceiling:
                return ceiling
            floor = max(floor, outcome)
        else:
            if outcome <= floor:
                return floor
            ceiling = min(ceiling, outcome)
    return floor if my_turn else ceiling


def value_and_move(
    node: list | int, alpha: float = -math.inf, beta: float = math.inf, is_max: bool = True
) -> tuple[float, int | None]:
    """Return the value of the node and the index of its best child."""
    if isinstance(node, int):
        return node, None
    best_value = -math.inf if is_max else math.inf
    best_index = None
    for index, child in enumerate(node):
        value, _ = value_and_move(child, alpha, beta, not is_max)
        if is_max and value > best_value:
            best_value, best_index = value, index
            alpha = max(alpha, value)
        elif not is_max and value < best_value:
            best_value, best_index = value, index
            beta = min(beta, value)
        if alpha >= beta:
            break
    return best_value, best_index


def move_and_value(tree):
    def maximise(n, a, b):
        if type(n) is not list:
            return (None, n)
        ans = (None, -INF)
        for i in range(len(n)):
            u = minimise(n[i], a, b)[1]
            if u > ans[1]:
                ans = (i, u)
            if ans[1] >= b:
                break
            if ans[1] > a:
                a = ans[1]
        return ans

    def minimise(n, a, b):
        if type(n) is not list:
            return (None, n)
        ans = (None, INF)
        for i in range(len(n)):
            u = maximise(n[i], a, b)[1]
            if u < ans[1]:
                ans = (i, u)
            if ans[1] <= a:
                break
            if ans[1] < b:
                b = ans[1]
        return ans

    return maximise(tree, -INF, INF)


def choose_move(tree):
    best_score = -math.inf
    best_move = None
    for i, child in enumerate(tree):
        score = alphabeta(child, best_score, math.inf, False)
        if score > best_score:
            best_score = score
            best_move = i
    return best_move


def choose_with_fresh_windows(tree):
    scores = [alphabeta(child, -math.inf, math.inf, False) for child in tree]
    return max(scores), scores.index(max(scores))


@dataclass
class Node:
    value: int | None = None
    children: list = field(default_factory=list)

    @classmethod
    def build(cls, data):
        if isinstance(data, list):
            return cls(children=[cls.build(d) for d in data])
        return cls(value=data)

    def search(self, alpha, beta, level):
        if not self.children:
            return self.value
        seen = []
        for child in self.children:
            seen.append(child.search(alpha, beta, level + 1))
            if level % 2 == 0:
                alpha = max(alpha, seen[-1])
            else:
                beta = min(beta, seen[-1])
            if alpha >= beta:
                break
        self.value = max(seen) if level % 2 == 0 else min(seen)
        return self.value


def with_node_class(tree):
    return Node.build(tree).search(-INF, INF, 0)


class Solver:
    def __init__(self, tree):
        self.tree = copy.deepcopy(tree)
        self.visited = 0

    def solve(self):
        return self._visit(self.tree, "MAX", -sys.maxsize - 1, sys.maxsize)

    def _visit(self, node, player, alpha, beta):
        self.visited += 1
        if not isinstance(node, list):
            return node
        while node and alpha < beta:
            child = node.pop(0)
            if player == "MAX":
                alpha = max(alpha, self._visit(child, "MIN", alpha, beta))
            else:
                beta = min(beta, self._visit(child, "MAX", alpha, beta))
        return alpha if player == "MAX" else beta


prunes = 0


def chatty(node, depth=0, alpha=-INF, beta=INF):
    global prunes
    print("  " * depth + f"visiting {node} alpha={alpha} beta={beta}")
    if type(node) is int:
        return node
    best = None
    for child in node:
        val = chatty(child, depth + 1, alpha, beta)
        if depth % 2 == 0:
            if best is None or val > best:
                best = val
            alpha = max(alpha, best)
        else:
            if best is None or val < best:
                best = val
            beta = min(beta, best)
        if beta <= alpha:
            prunes += 1
            print("PRUNED!!", prunes)
            break
    return best


def with_a_stack(tree):
    stack = [{"node": tree, "next": 0, "a": -INF, "b": INF, "max": True, "v": -INF}]
    returned = None
    while stack:
        top = stack[-1]
        if returned is not None:
            if top["max"]:
                top["v"] = max(top["v"], returned)
                top["a"] = max(top["a"], returned)
            else:
                top["v"] = min(top["v"], returned)
                top["b"] = min(top["b"], returned)
            returned = None
        if top["next"] == len(top["node"]) or top["a"] >= top["b"]:
            returned = stack.pop()["v"]
            continue
        child = top["node"][top["next"]]
        top["next"] += 1
        if isinstance(child, list):
            start = INF if top["max"] else -INF
            stack.append({**top, "node": child, "next": 0, "max": not top["max"], "v": start})
        else:
            returned = child
    return returned


def right_to_left(node, a=-INF, b=INF, turn=0):
    if not isinstance(node, list):
        return node
    v = [-INF, INF][turn]
    for child in reversed(node):
        v = [max, min][turn](v, right_to_left(child, a, b, 1 - turn))
        if turn == 0:
            a = max(a, v)
        else:
            b = min(b, v)
        if a >= b:
            break
    return v


def lazy(node, lo=-math.inf, hi=math.inf, sign=1):
    if isinstance(node, int):
        return sign * node

    def scores(lo):
        for child in node:
            score = -lazy(child, -hi, -lo, -sign)
            yield score
            if score >= hi:
                return
            lo = max(lo, score)

    return max(scores(lo))


def strict_cuts(n, a=-9999, b=9999, mx=True):
    if type(n) is not list:
        return n
    r = -9999 if mx else 9999
    for c in n:
        x = strict_cuts(c, a, b, not mx)
        if mx:
            r = x if x > r else r
            a = r if r > a else a
        else:
            r = x if x < r else r
            b = r if r < b else b
        if a > b:
            break
    return r


def short_minimax(t, top=True):
    return (max if top else min)([short_minimax(c, not top) for c in t]) if isinstance(t, list) else t


def minimax_decision(tree):
    def high(n):
        return n if isinstance(n, int) else max(low(c) for c in n)

    def low(n):
        return n if isinstance(n, int) else min(map(high, n))

    return max(range(len(tree)), key=lambda i: low(tree[i]))


def minimax_pairs(node, sign=1):
    if isinstance(node, int):
        return sign * node, None
    return max((-minimax_pairs(child, -sign)[0], i) for i, child in enumerate(node))


# ---- Correct: a flat list of leaves ----

MAX, MIN = 1000, -1000


def indexed(depth, nodeIndex, isMax, values, alpha, beta, height):
    if depth == height:
        return values[nodeIndex]
    best = MIN if isMax else MAX
    for i in range(2):
        val = indexed(depth + 1, nodeIndex * 2 + i, not isMax, values, alpha, beta, height)
        if isMax:
            best = max(best, val)
            alpha = max(alpha, best)
        else:
            best = min(best, val)
            beta = min(beta, best)
        if beta <= alpha:
            break
    return best


def run_indexed(leaves, d):
    return indexed(0, 0, True, leaves, MIN, MAX, d)


def halves(leaves, d, a=-INF, b=INF, me=True):
    if d == 0:
        return leaves[0]
    mid = len(leaves) // 2
    left = halves(leaves[:mid], d - 1, a, b, not me)
    if me:
        if left >= b:
            return left
        return max(left, halves(leaves[mid:], d - 1, max(a, left), b, False))
    if left <= a:
        return left
    return min(left, halves(leaves[mid:], d - 1, a, min(b, left), True))


def level_by_level(leaves, d):
    row = list(leaves)
    for level in range(d - 1, -1, -1):
        pick = min if level % 2 else max
        row = [pick(row[i], row[i + 1]) for i in range(0, len(row), 2)]
    return row[0]


# ---- Correct: a game object ----


def game_action(game, state):
    me = game.to_move(state)

    def my_best(s, alpha, beta):
        if game.terminal_test(s):
            return game.utility(s, me)
        v = -math.inf
        for act in game.actions(s):
            v = max(v, their_best(game.result(s, act), alpha, beta))
            alpha = max(alpha, v)
            if alpha >= beta:
                break
        return v

    def their_best(s, alpha, beta):
        if game.terminal_test(s):
            return game.utility(s, me)
        v = math.inf
        for act in game.actions(s):
            v = min(v, my_best(game.result(s, act), alpha, beta))
            beta = min(beta, v)
            if alpha >= beta:
                break
        return v

    chosen, so_far = None, -math.inf
    for act in game.actions(state):
        v = their_best(game.result(state, act), so_far, math.inf)
        if v > so_far:
            chosen, so_far = act, v
    return chosen


def game_pair(game, state):
    root_player = game.to_move(state)

    def rec(s, α, β):
        if game.is_terminal(s):
            return game.utility(s, root_player), None
        mine = game.to_move(s) == root_player
        best = (-INF if mine else INF), None
        for a in game.actions(s):
            v = rec(game.result(s, a), α, β)[0]
            if mine and v > best[0]:
                best, α = (v, a), max(α, v)
            if not mine and v < best[0]:
                best, β = (v, a), min(β, v)
            if α >= β:
                break
        return best

    return rec(state, -INF, INF)


def game_negamax(game, state, alpha=-INF, beta=INF):
    if game.is_terminal(state):
        return game.utility(state, game.to_move(state)), None
    best, move = -INF, None
    for action in game.actions(state):
        score = -game_negamax(game, game.result(state, action), -beta, -max(alpha, best))[0]
        if score > best:
            best, move = score, action
        if best >= beta:
            break
    return best, move


def game_minimax(game, state):
    player = game.to_move(state)

    def value(s):
        if game.terminal_test(s):
            return game.utility(s, player)
        below = [value(game.result(s, a)) for a in game.actions(s)]
        return max(below) if game.to_move(s) == player else min(below)

    table = {a: value(game.result(state, a)) for a in game.actions(state)}
    return max(table, key=table.get)


# ---- Correct: Pacman agents ----


class Agent:
    def __init__(self, depth=10):
        self.depth = depth
        self.evaluationFunction = lambda state: state.getScore()


class AlphaBetaAgent(Agent):
    def getAction(self, gameState):
        return self.maxValue(gameState, 0, float("-inf"), float("inf"))[1]

    def maxValue(self, state, depth, alpha, beta):
        if state.isWin() or state.isLose() or depth == self.depth:
            return self.evaluationFunction(state), None
        v, bestAction = float("-inf"), None
        for action in state.getLegalActions(0):
            score = self.minValue(state.generateSuccessor(0, action), depth, 1, alpha, beta)
            if score > v:
                v, bestAction = score, action
            if v > beta:
                return v, bestAction
            alpha = max(alpha, v)
        return v, bestAction

    def minValue(self, state, depth, ghost, alpha, beta):
        if state.isWin() or state.isLose():
            return self.evaluationFunction(state)
        v = float("inf")
        for action in state.getLegalActions(ghost):
            successor = state.generateSuccessor(ghost, action)
            if ghost == state.getNumAgents() - 1:
                v = min(v, self.maxValue(successor, depth + 1, alpha, beta)[0])
            else:
                v = min(v, self.minValue(successor, depth, ghost + 1, alpha, beta))
            if v < alpha:
                return v
            beta = min(beta, v)
        return v


class PlyAgent(Agent):
    def getAction(self, gameState):
        n = gameState.getNumAgents()

        def helper(s, ply, a, b):
            who = ply % n
            moves = s.getLegalActions(who)
            if not moves or s.isWin() or s.isLose() or ply == self.depth * n:
                return [None, self.evaluationFunction(s)]
            out = [None, 999999 if who else -999999]
            for m in moves:
                val = helper(s.generateSuccessor(who, m), ply + 1, a, b)[1]
                if who == 0 and val > out[1]:
                    out = [m, val]
                    a = max(a, val)
                elif who > 0 and val < out[1]:
                    out = [m, val]
                    b = min(b, val)
                if a >= b:
                    break
            return out

        return helper(gameState, 0, -999999, 999999)[0]


class MinimaxAgent(Agent):
    def getAction(self, gameState):
        actions = gameState.getLegalActions(0)
        scores = [self.value(gameState.generateSuccessor(0, a), 1, self.depth) for a in actions]
        return actions[scores.index(max(scores))]

    def value(self, state, agent, left):
        if agent == state.getNumAgents():
            return self.value(state, 0, left - 1)
        if left == 0 or state.isWin() or state.isLose():
            return self.evaluationFunction(state)
        successors = [state.generateSuccessor(agent, a) for a in state.getLegalActions(agent)]
        values = [self.value(s, agent + 1, left) for s in successors]
        return min(values) if agent else max(values)


# ---- One bug each: nested lists ----


def starts_at_zero(node, alpha=-INF, beta=INF, maximizing=True):
    if not isinstance(node, list):
        return node
    if maximizing:
        best = 0
        for child in node:
            best = max(best, starts_at_zero(child, alpha, beta, False))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
        return best
    best = INF
    for child in node:
        best = min(best, starts_at_zero(child, alpha, beta, True))
        beta = min(beta, best)
        if alpha >= beta:
            break
    return best


def negamax_from_zero(n, a=-INF, b=INF, c=1):
    if type(n) is int:
        return c * n
    m = 0
    for k in n:
        m = max(m, -negamax_from_zero(k, -b, -a, -c))
        a = max(a, m)
        if a >= b:
            break
    return m


def swapped_in_call(tree):
    def max_value(n, alpha, beta):
        if isinstance(n, int):
            return n
        v = -math.inf
        for c in n:
            v = max(v, min_value(c, beta, alpha))
            if v >= beta:
                return v
            alpha = max(alpha, v)
        return v

    def min_value(n, alpha, beta):
        if isinstance(n, int):
            return n
        v = math.inf
        for c in n:
            v = min(v, max_value(c, alpha, beta))
            if v <= alpha:
                return v
            beta = min(beta, v)
        return v

    return max_value(tree, -math.inf, math.inf)


ALPHA, BETA = -INF, INF


def global_window_step(node, is_max):
    global ALPHA, BETA
    if type(node) is not list:
        return node
    best = -INF if is_max else INF
    for child in node:
        val = global_window_step(child, not is_max)
        if is_max:
            best = max(best, val)
            ALPHA = max(ALPHA, best)
        else:
            best = min(best, val)
            BETA = min(BETA, best)
        if BETA <= ALPHA:
            break
    return best


def global_window(tree):
    global ALPHA, BETA
    ALPHA, BETA = -INF, INF
    return global_window_step(tree, True)


def window_not_negated(node, alpha=-INF, beta=INF, colour=1):
    if isinstance(node, int):
        return colour * node
    best = -INF
    for child in node:
        best = max(best, -window_not_negated(child, beta, alpha, -colour))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best


def window_not_swapped(n, lo=-1000, hi=1000, sign=1):
    if type(n) is int:
        return n * sign
    top = -1000
    for k in n:
        s = -window_not_swapped(k, -lo, -hi, -sign)
        if s > top:
            top = s
        if top > lo:
            lo = top
        if lo >= hi:
            return top
    return top


def result_not_negated(node, alpha=-math.inf, beta=math.inf, color=1):
    if not isinstance(node, list):
        return color * node
    value = -math.inf
    for child in node:
        value = max(value, result_not_negated(child, -beta, -alpha, -color))
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return value


def leaf_not_signed(node, a=-INF, b=INF):
    if isinstance(node, int):
        return node
    for child in node:
        a = max(a, -leaf_not_signed(child, -b, -a))
        if a >= b:
            break
    return a


def zero_is_unset(node, alpha=-INF, beta=INF, depth=0):
    if type(node) is int:
        return node
    best = None
    for child in node:
        val = zero_is_unset(child, alpha, beta, depth + 1)
        if depth % 2 == 0:
            if not best or val > best:
                best = val
            alpha = max(alpha, best)
        else:
            if not best or val < best:
                best = val
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best


def zero_is_skipped(node, is_max=True):
    if isinstance(node, int):
        return node
    best = -1000 if is_max else 1000
    for child in node:
        value = zero_is_skipped(child, not is_max)
        if value:
            best = max(best, value) if is_max else min(best, value)
    return best


def tie_at_root(tree):
    best, move = -math.inf, None
    for i, child in enumerate(tree):
        score = alphabeta(child, best, math.inf, False)
        if score >= best:
            best, move = score, i
    return best, move


def window_stays_up(node, is_max=True, alpha=-INF, beta=INF):
    if not isinstance(node, list):
        return node
    best = -INF if is_max else INF
    for child in node:
        score = window_stays_up(child, not is_max)
        if is_max:
            best = max(best, score)
            alpha = max(alpha, score)
        else:
            best = min(best, score)
            beta = min(beta, score)
        if beta <= alpha:
            break
    return best


def wrong_bound(node, alpha=-INF, beta=INF, maxPlayer=True):
    if type(node) is not list:
        return node
    if maxPlayer:
        maxEval = -INF
        for child in node:
            maxEval = max(maxEval, wrong_bound(child, alpha, beta, False))
            alpha = max(alpha, maxEval)
            if beta <= alpha:
                break
        return maxEval
    else:
        minEval = INF
        for child in node:
            minEval = min(minEval, wrong_bound(child, alpha, beta, True))
            alpha = max(alpha, minEval)
            if beta <= alpha:
                break
        return minEval


def never_flips(node, a=-INF, b=INF, turn=True):
    if isinstance(node, int):
        return node
    vals = []
    for child in node:
        vals.append(never_flips(child, a, b, turn))
        if turn:
            a = max(a, vals[-1])
        else:
            b = min(b, vals[-1])
        if a >= b:
            break
    return max(vals) if turn else min(vals)


def returns_in_loop(node, alpha=-INF, beta=INF, maximizing=True):
    if isinstance(node, int):
        return node
    if maximizing:
        v = -INF
        for child in node:
            v = max(v, returns_in_loop(child, alpha, beta, False))
            alpha = max(alpha, v)
            if alpha >= beta:
                break
        return v
    v = INF
    for child in node:
        v = min(v, returns_in_loop(child, alpha, beta, True))
        beta = min(beta, v)
        if alpha >= beta:
            return v
        return v


def cut_reversed(t, a=-sys.maxsize, b=sys.maxsize, p=1):
    if type(t) is int:
        return t
    r = -p * sys.maxsize
    for c in t:
        x = cut_reversed(c, a, b, -p)
        if p == 1:
            r = max(r, x)
            a = max(a, r)
        else:
            r = min(r, x)
            b = min(b, r)
        if a <= b:
            break
    return r


def returns_last(node, alpha=-INF, beta=INF, is_max=True):
    if not isinstance(node, list):
        return node
    best = -INF if is_max else INF
    for child in node:
        value = returns_last(child, alpha, beta, not is_max)
        if is_max:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return value


def continues_at_cut(node, alpha=-INF, beta=INF, colour=1):
    if isinstance(node, int):
        return colour * node
    best = -INF
    for child in node:
        best = max(best, -continues_at_cut(child, -beta, -alpha, -colour))
        alpha = max(alpha, best)
        if alpha >= beta:
            continue
    return best


def unpacks_children(node, is_max=True):
    if isinstance(node, int):
        return node
    values = [unpacks_children(child, not is_max) for child in node]
    return max(*values) if is_max else min(*values)


def index_stuck(node, a=-INF, b=INF, mx=True):
    if type(node) is int:
        return node
    best = -INF if mx else INF
    i = 0
    while i < len(node) and a < b:
        v = index_stuck(node[i], a, b, not mx)
        if mx:
            best = max(best, v)
            a = max(a, v)
            i += 1
        else:
            best = min(best, v)
            b = min(b, v)
    return best


def recurses_on_itself(node, alpha=-INF, beta=INF, sign=1):
    if isinstance(node, int):
        return sign * node
    for _child in node:
        alpha = max(alpha, -recurses_on_itself(node, -beta, -alpha, -sign))
        if alpha >= beta:
            break
    return alpha


def bare_return(node, alpha=-INF, beta=INF, is_max=True):
    if isinstance(node, int):
        return node
    v = -INF if is_max else INF
    for child in node:
        score = bare_return(child, alpha, beta, not is_max)
        if is_max:
            v = max(v, score)
            alpha = max(alpha, v)
        else:
            v = min(v, score)
            beta = min(beta, v)
        if alpha >= beta:
            return
    return v


def deep_move(node, alpha=-INF, beta=INF, sign=1):
    if isinstance(node, int):
        return sign * node, None
    best, best_move = -INF, None
    for move, child in enumerate(node):
        score, move = deep_move(child, -beta, -alpha, -sign)
        if -score > best:
            best, best_move = -score, move
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best, best_move


def root_forgets_best(tree):
    best_score, best_move = -INF, 0
    for i in range(len(tree)):
        if alphabeta(tree[i], best_score, INF, False) > best_score:
            best_move = i
    return best_move


def cut_before_update(n, a=-INF, b=INF, s=1):
    if type(n) is int:
        return s * n
    best = -INF
    for c in n:
        v = -cut_before_update(c, -b, -a, -s)
        if v >= b:
            break
        best = max(best, v)
        a = max(a, v)
    return best


# ---- One bug each: a flat list of leaves ----


def index_not_doubled(leaves, d):
    def ab(depth, index, alpha, beta):
        if depth == d:
            return leaves[index]
        best = MAX if depth % 2 else MIN
        for i in range(2):
            val = ab(depth + 1, index + i, alpha, beta)
            if depth % 2:
                best = min(best, val)
                beta = min(beta, best)
            else:
                best = max(best, val)
                alpha = max(alpha, best)
            if beta <= alpha:
                break
        return best

    return ab(0, 0, MIN, MAX)


def infinities_swapped(leaves, d):
    return indexed(0, 0, True, leaves, MAX, MIN, d)


def parity_from_bottom(leaves, d, index=0):
    if d == 0:
        return leaves[index]
    both = [parity_from_bottom(leaves, d - 1, index * 2 + i) for i in (0, 1)]
    return max(both) if d % 2 == 1 else min(both)


# ---- One bug each: a game object ----


def utility_for_mover(game, state):
    def rec(s, alpha, beta, mine):
        if game.terminal_test(s):
            return game.utility(s, game.to_move(s)), None
        best, move = (-INF if mine else INF), None
        for a in game.actions(s):
            v, _ = rec(game.result(s, a), alpha, beta, not mine)
            if mine and v > best:
                best, move, alpha = v, a, max(alpha, v)
            elif not mine and v < best:
                best, move, beta = v, a, min(beta, v)
            if alpha >= beta:
                break
        return best, move

    return rec(state, -INF, INF, True)


def root_calls_max(game, state):
    player = game.to_move(state)

    def max_value(s):
        if game.is_terminal(s):
            return game.utility(s, player)
        return max(min_value(game.result(s, a)) for a in game.actions(s))

    def min_value(s):
        if game.is_terminal(s):
            return game.utility(s, player)
        return min(max_value(game.result(s, a)) for a in game.actions(s))

    return max(game.actions(state), key=lambda a: max_value(game.result(state, a)))


def window_in_a_list(game, state):
    me = game.to_move(state)

    def visit(s, window):
        if game.is_terminal(s):
            return game.utility(s, me), None
        mine = game.to_move(s) == me
        found = []
        for action in game.actions(s):
            v = visit(game.result(s, action), window)[0]
            found.append((v, action))
            if mine:
                window[0] = max(window[0], v)
            else:
                window[1] = min(window[1], v)
            if window[0] >= window[1]:
                break
        return (max if mine else min)(found, key=lambda pair: pair[0])

    return visit(state, [-math.inf, math.inf])


# ---- One bug each: Pacman agents ----


class SharedWindowAgent(Agent):
    def getAction(self, gameState):
        self.alpha, self.beta = -INF, INF
        return self.search(gameState, 0)[1]

    def search(self, state, ply):
        agent = ply % state.getNumAgents()
        if state.isWin() or state.isLose() or ply == self.depth * state.getNumAgents():
            return self.evaluationFunction(state), None
        best, bestAction = (INF if agent else -INF), None
        for action in state.getLegalActions(agent):
            v = self.search(state.generateSuccessor(agent, action), ply + 1)[0]
            if agent == 0 and v > best:
                best, bestAction = v, action
                self.alpha = max(self.alpha, v)
            if agent > 0 and v < best:
                best, bestAction = v, action
                self.beta = min(self.beta, v)
            if self.alpha > self.beta:
                break
        return best, bestAction


class AlternatingAgent(MinimaxAgent):
    def value(self, state, agent, left):
        if agent == state.getNumAgents():
            agent, left = 0, left - 1
        if left == 0 or state.isWin() or state.isLose():
            return self.evaluationFunction(state)
        values = []
        for action in state.getLegalActions(agent):
            values.append(self.value(state.generateSuccessor(agent, action), agent + 1, left))
        return max(values) if agent % 2 == 0 else min(values)


class HopefulAgent(AlphaBetaAgent):
    def getAction(self, gameState):
        bestScore, alpha = 0, -INF
        actions = gameState.getLegalActions(0)
        bestAction = actions[0]
        for action in actions:
            score = self.minValue(gameState.generateSuccessor(0, action), 0, 1, alpha, INF)
            if score > bestScore:
                bestScore, bestAction = score, action
            alpha = max(alpha, score)
        return bestAction


RIGHT = [
    ("one function with a flag", "lists", "alphabeta", alphabeta),
    ("two functions, 1000 as infinity", "lists", "alphabeta", alphaBetaSearch),
    ("negamax with a colour", "lists", "alphabeta", negamax),
    ("fail-hard negamax in a closure", "lists", "alphabeta", nega_hard),
    ("floor and ceiling, try/except", "lists", "alphabeta", clamp_search),
    ("typed, (value, move)", "lists", "alphabeta", value_and_move),
    ("two closures, (move, value)", "lists", "alphabeta", move_and_value),
    ("root loop, move only", "lists", "alphabeta", choose_move),
    ("root does not pass alpha on", "lists", "alphabeta", choose_with_fresh_windows),
    ("converts to a Node class", "lists", "alphabeta", with_node_class),
    ("class that pops a deep copy", "lists", "alphabeta", lambda tree: Solver(tree).solve()),
    ("prints and a global counter", "lists", "alphabeta", chatty),
    ("explicit stack", "lists", "alphabeta", with_a_stack),
    ("children right to left", "lists", "alphabeta", right_to_left),
    ("generator of scores", "lists", "alphabeta", lazy),
    ("strict cuts", "lists", "alphabeta", strict_cuts),
    ("one-line minimax", "lists", "minimax", short_minimax),
    ("minimax decision with a key", "lists", "minimax", minimax_decision),
    ("negamax over pairs, last of the ties", "lists", "minimax", minimax_pairs),
    ("index * 2 + i", "leaves", "alphabeta", run_indexed),
    ("slices in halves", "leaves", "alphabeta", halves),
    ("bottom-up by levels", "leaves", "minimax", level_by_level),
    ("game, action only", "aima", "alphabeta", game_action),
    ("game, Greek names", "aima", "alphabeta", game_pair),
    ("game, negamax", "aima", "alphabeta", game_negamax),
    ("game, minimax with a table", "aima", "minimax", game_minimax),
    ("pacman, two methods, strict cuts", "pacman", "alphabeta", AlphaBetaAgent().getAction),
    ("pacman, ply counter", "pacman", "alphabeta", PlyAgent().getAction),
    ("pacman, minimax", "pacman", "minimax", MinimaxAgent().getAction),
]

WRONG = [
    ("starts at zero", "lists", "alphabeta", starts_at_zero, "MAX's best starts at 0"),
    ("negamax from zero", "lists", "alphabeta", negamax_from_zero, "best starts at 0"),
    ("swapped in the call", "lists", "alphabeta", swapped_in_call, "MAX passes (beta, alpha) down"),
    ("global window", "lists", "alphabeta", global_window, "alpha and beta are globals"),
    ("window not negated", "lists", "alphabeta", window_not_negated, "window swapped but not negated"),
    ("window not swapped", "lists", "alphabeta", window_not_swapped, "window negated but not swapped"),
    ("result not negated", "lists", "alphabeta", result_not_negated, "child's result not negated"),
    ("leaf not signed", "lists", "alphabeta", leaf_not_signed, "leaves not scored for the mover"),
    ("if not best", "lists", "alphabeta", zero_is_unset, "a best of 0 is taken as unset"),
    ("if value", "lists", "minimax", zero_is_skipped, "a value of 0 is skipped"),
    ("tie at the root", "lists", "alphabeta", tie_at_root, "a tied bound is taken as the best move"),
    ("window stays up", "lists", "alphabeta", window_stays_up, "window never passed down"),
    ("wrong bound", "lists", "alphabeta", wrong_bound, "MIN raises alpha instead of lowering beta"),
    ("never flips", "lists", "alphabeta", never_flips, "player never flipped"),
    ("returns in the loop", "lists", "alphabeta", returns_in_loop, "MIN's return is inside the loop"),
    ("cut reversed", "lists", "alphabeta", cut_reversed, "cuts when alpha <= beta"),
    ("returns the last", "lists", "alphabeta", returns_last, "returns the last child's value"),
    ("continue for break", "lists", "alphabeta", continues_at_cut, "never cuts"),
    ("max(*values)", "lists", "minimax", unpacks_children, "crashes on a one-child node"),
    ("index stuck", "lists", "alphabeta", index_stuck, "endless loop: MIN never advances"),
    ("recurses on itself", "lists", "alphabeta", recurses_on_itself, "endless recursion"),
    ("bare return", "lists", "alphabeta", bare_return, "returns None at a cut"),
    ("deep move", "lists", "alphabeta", deep_move, "child's move overwrites the loop's move"),
    ("root forgets its best", "lists", "alphabeta", root_forgets_best, "best score never updated"),
    ("cut before update", "lists", "alphabeta", cut_before_update, "drops the value that caused the cut"),
    ("index not doubled", "leaves", "alphabeta", index_not_doubled, "child index is index + i"),
    ("infinities swapped", "leaves", "alphabeta", infinities_swapped, "first window is back to front"),
    ("parity from the bottom", "leaves", "minimax", parity_from_bottom, "MIN is the root at even depths"),
    ("utility for the mover", "aima", "alphabeta", utility_for_mover, "leaves scored for the mover"),
    ("root calls max", "aima", "minimax", root_calls_max, "MAX moves twice at the top"),
    ("window in a list", "aima", "alphabeta", window_in_a_list, "one mutable window shared by all calls"),
    ("window on self", "pacman", "alphabeta", SharedWindowAgent().getAction, "alpha and beta are attributes"),
    ("alternating agents", "pacman", "minimax", AlternatingAgent().getAction, "second ghost maximises"),
    ("hopeful pacman", "pacman", "alphabeta", HopefulAgent().getAction, "root's best starts at 0"),
]
