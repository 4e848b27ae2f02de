import math

import pytest
import torch

from keyset.setmatch import losses
from keyset.setmatch.agent_training import log_likelihoods
from keyset.setmatch.set_training import SetTrainingSettings, Triplet, batch_losses, untrained_set_function


def matrix(*rows):
    return torch.tensor(rows, dtype=torch.float32)


def test_triplet_loss_sums_the_hinges_of_documents_and_averages_those_of_pairs():
    positives, negatives = matrix([0.6, 0.6], [1, 1]), matrix([0.8, 0.2], [-0.6, -0.6])
    assert losses.triplet(positives, negatives, margin=1).item() == pytest.approx((1.2 + 0.6) / 2 + 0)


def test_orthogonal_loss_leaves_out_each_documents_own_set():
    documents, sets = matrix([1, 0], [3, 4]), matrix([0, 2], [4, 3])
    between_sets, between_documents, across = 2 * 0.6**2, 2 * 0.6**2, 0.8**2 + 0.8**2
    assert losses.orthogonal(documents, sets).item() == pytest.approx(between_sets + between_documents + across)
    assert losses.orthogonal(documents[:1], sets[:1]).item() == 0


def test_reconstruction_loss_is_a_norm_and_not_its_square():
    assert losses.reconstruction(matrix([3, 4], [1, 1]), matrix([0, 0], [1, 3])).item() == pytest.approx(5 + 2)


def test_policy_gradient_is_equation_11():
    logits = torch.tensor([0.5, 0.3, 0.2]).log().requires_grad_()
    loss = -0.5 * log_likelihoods(logits.log_softmax(dim=0), torch.tensor([[0, 2, 1]]), 2, "product").sum()
    loss.backward()
    assert loss.item() == pytest.approx(-0.5 * math.log(0.5 * 0.2))
    # The gradient of log pi is [in the subset] - K p.
    assert logits.grad.tolist() == pytest.approx([-0.5 * (1 - 1.0), -0.5 * (0 - 0.6), -0.5 * (1 - 0.4)], abs=1e-6)


def test_the_total_weighs_the_three_losses_and_equal_sets_cost_the_margin(tiny_bert, texts):
    settings = SetTrainingSettings(
        encoder=tiny_bert, latent_dimensions=8, triplet_weight=1, orthogonal_weight=10, reconstruction_weight=100
    )
    batch = [Triplet(text, ["wheat harvest"], ["wheat harvest"]) for text in texts[:2]]
    found = {
        name: each.item() for name, each in batch_losses(untrained_set_function(settings), batch, settings).items()
    }
    assert found["triplet"] == pytest.approx(2 * settings.margin)
    assert found["loss"] == pytest.approx(found["triplet"] + 10 * found["orthogonal"] + 100 * found["reconstruction"])
